import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { simulateMixture, simulateTable } from '@vs/scenarios'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { folder, vsJson, writeTable, writeTemp } from '../../../packages/cli/test/run'
import {
  ask,
  chromiumPath,
  download,
  launchPlayground,
  pressRun,
  readAnswer,
} from '../site/browser'

if (!chromiumPath) console.warn('The playground’s tests were skipped: Chromium is not on PATH.')

const read = (path) => readFileSync(path, 'utf8')
/**
 * A report's text up to the name of the method; the options after it are those that were given.
 * Coordinates are left out, since the logarithms of two JavaScript engines differ in the last digit.
 */
function findings(path) {
  const texts = read(path)
    .split(/<[^>]*>/)
    .filter(Boolean)
  return texts.slice(0, texts.lastIndexOf('method') + 2)
}

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let playground
  let page

  beforeAll(async () => {
    playground = await launchPlayground(join(folder, 'site'))
  })
  afterAll(() => playground?.close())

  beforeEach(async () => {
    page = await playground.newPage()
    const faults = []
    page.on('pageerror', (error) => faults.push(error))
    page.context().on('request', (request) => {
      const isOwnFile = request
        .url()
        .replace(/^blob:/, '')
        .startsWith(playground.url)
      if (!isOwnFile || request.method() !== 'GET' || request.url().includes('?'))
        faults.push(request.url())
    })
    return async () => {
      await page.close()
      expect(faults, 'errors, or requests for anything but the site’s files').toEqual([])
    }
  })

  test.each([
    ['cluster', simulateMixture('small', 11)],
    ['select', simulateTable('friedman-small', 11)],
  ])('an uploaded table gets the answer and the report of vs %s', async (command, { data }) => {
    const file = writeTable(`${command}.csv`, data)
    await ask(page, file, command)
    await pressRun(page)
    await readAnswer(page)
    const expected = await vsJson(command, file, '--response', 'y*', '--report', 'report.html')

    const result = JSON.parse(read(await download(page, 'Result')))
    expect(result.selected.length).toBeGreaterThan(0)
    expect(result.selected).toEqual(expected.selected)
    expect(result.labels).toEqual(expected.labels)
    const shown = findings(await download(page, 'Report'))
    expect(shown).toEqual(findings(join(folder, 'report.html')))
    expect(shown.at(-1)).toBe(result.method)
  })

  test('one click on an example finds its groups, and gives a model for vs predict', async () => {
    await page.getByRole('button', { name: /Effects that cancel out/ }).click()
    expect(await readAnswer(page)).toMatch(/2 groups/)
    const lines = read(await download(page, 'Groups'))
      .trim()
      .split('\r\n')
    expect(lines[0]).toBe('row,group,probability_1,probability_2')
    expect(lines).toHaveLength(301)
    const table = join(folder, 'site/examples/opposite-slopes.csv')
    const { predictions } = await vsJson('predict', await download(page, 'Model'), table)
    expect(predictions.y1).toHaveLength(300)
  })

  test('a run can be cancelled, and the next one works on the same table', async () => {
    await ask(page, writeTable('wide.csv', simulateMixture('wide', 1).data), 'cluster')
    await pressRun(page)
    await page.locator('progress[value]').waitFor()
    await page.getByRole('button', { name: 'Cancel', exact: true }).click()
    await page.getByRole('radio', { name: /Relevant variables/ }).check()
    await pressRun(page)
    expect(await readAnswer(page)).toMatch(/of 500 predictors/)
  })

  test('a dropped file is read, and its text stays text', async () => {
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer()
      transfer.items.add(new File(['y;<img src=x>\n1,5;2\n2,5;3\n'], 'dropped.csv'))
      return transfer
    })
    await page.dispatchEvent('body', 'drop', { dataTransfer })
    await page.getByRole('columnheader', { name: '<img src=x>' }).waitFor()
    expect(await page.locator('td').allInnerTexts()).toEqual(['1.5', '2', '2.5', '3'])
  })

  test('a new file takes no roles from the one before', async () => {
    await ask(page, writeTemp('one.csv', 'y1,a\n1,2\n3,5\n'), 'select')
    await page.setInputFiles('input[type=file]', writeTemp('two.csv', 'y1,y2,a\n1,2,4\n3,5,9\n'))
    const responses = page.getByRole('group', { name: /Responses/ })
    expect(await responses.getByRole('checkbox', { name: 'y2' }).isChecked()).toBe(true)
  })

  test('a stray word is named, and a reading option puts it right', async () => {
    const rows = Array.from(
      { length: 40 },
      (_, i) => `${i + Math.sin(i)},${i === 7 ? 'oops' : i / 3}`,
    )
    await ask(page, writeTemp('stray.csv', ['y,dose', ...rows].join('\n')), 'select')
    await pressRun(page)
    expect(await page.getByRole('alert').innerText()).toMatch(/dose.*oops|oops.*dose/)
    await page.getByRole('textbox', { name: 'missing' }).fill('oops')
    await page.getByRole('button', { name: 'Read again' }).click()
    await pressRun(page)
    await readAnswer(page)
    expect(await page.locator('pre').innerText()).toContain('--missing oops')
  })
})
