// Playwright drives only its own build of Firefox; Puppeteer drives the one that people have.
import { join } from 'node:path'
import { simulateMixture } from '@vs/scenarios'
import puppeteer from 'puppeteer-core'
import { expect, onTestFinished, test } from 'vitest'
import { folder, vsJson, writeTable } from '../../../packages/cli/test/run'
import { firefoxPath } from '../site/browser'
import { buildSite } from '../site/build'
import { serveSite } from '../site/serve'

if (!firefoxPath) console.warn('The playground’s test in Firefox was skipped: it is not on PATH.')

test.skipIf(!firefoxPath)(
  'in Firefox, a table gets the command’s answer, and predictions',
  async () => {
    await buildSite(join(folder, 'site'))
    const server = await serveSite(join(folder, 'site'))
    onTestFinished(server.close)
    const browser = await puppeteer.launch({ browser: 'firefox', executablePath: firefoxPath })
    onTestFinished(() => browser.close())
    const page = await browser.newPage()
    page.setDefaultTimeout(100_000)
    const faults = []
    page.on('pageerror', (error) => faults.push(error))
    await page.goto(server.url)

    const file = writeTable('small.csv', simulateMixture('small', 11).data)
    await (await page.waitForSelector('.start input')).uploadFile(file)
    await (await page.waitForSelector('.primary[aria-disabled=false]')).click()
    const answer = await page.waitForFunction(
      () => document.querySelector('iframe')?.contentDocument?.querySelector('h1')?.textContent,
    )
    expect(await answer.jsonValue()).toBe(
      (await vsJson('cluster', file, '--response', 'y*')).summary,
    )

    await (await page.waitForSelector('.predict input[type=file]')).uploadFile(file)
    const predictions = await page.waitForSelector('.predict table')
    expect(await predictions.evaluate((table) => table.textContent)).toMatch('y1_predicted')
    expect(faults).toEqual([])
  },
)
