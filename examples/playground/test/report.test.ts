// What only a browser can tell of a report: how it prints, wraps and reads.
import { execFileSync, spawnSync } from 'node:child_process'
import { reportHtml } from '@vs/report'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { chromiumPath, launchChromium } from '../site/browser'
import { seriousFindings } from './axe'

const hasPdfToText = spawnSync('pdftotext', ['-v']).status === 0
const names = Array.from({ length: 14 }, (_, j) => `compressive_strength_${'abcdefghijklmn'[j]}`)
/** Every cell differs, so that a lost one is missed. */
const figures = (first, count) => Array.from({ length: count }, (_, j) => first + j)
const table = (title, columns, rows) => ({ kind: 'table', title, columns, rows })
const equation = `${names.map((name, j) => `${j + 1}.25 × ${name}`).join(' + ')} + END`
const curves = [{ name: 'fit', x: [0, 1], y: [0, 1] }]

const html = reportHtml({
  title: 'Long names',
  method: 'test',
  result: {
    summary: 'A result.',
    warnings: [{ code: 'caveat', message: 'A caveat.' }],
    views: [
      table('Half', names.slice(0, 2), [['a', 7001]]),
      table('Three', names.slice(0, 3), [['a', ...figures(7002, 2)]]),
      table('Many', ['variable', ...names], [['x'.repeat(90), ...figures(7004, 14)]]),
      table(
        'Long',
        ['row'],
        figures(7018, 80).map((figure) => [figure]),
      ),
      table('Equations', ['group', 'equation'], [['Group 1', equation]]),
      { kind: 'plot', title: 'Plot', x: { label: 'x' }, y: { label: 'y' }, curves },
      { kind: 'bars', title: 'Bars', axis: { label: 'z' }, labels: names, values: figures(1, 14) },
    ],
  },
})

describe.skipIf(!chromiumPath)('a report', () => {
  let browser
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser?.close())

  async function open(options) {
    const page = await browser.newPage({ bypassCSP: true, ...options })
    await page.setContent(html)
    return page
  }

  test.skipIf(!hasPdfToText)('printed on A4 loses no cell and no name', async () => {
    const margin = { top: '1cm', right: '1cm', bottom: '1cm', left: '1cm' }
    const input = await (await open()).pdf({ format: 'A4', margin })
    const text = execFileSync('pdftotext', ['-raw', '-', '-'], { input, encoding: 'utf8' })
    for (const figure of figures(7001, 97)) expect(text).toContain(String(figure))
    const unspaced = text.replace(/\s/g, '')
    expect(unspaced).toContain(equation.replaceAll(' ', ''))
    expect(unspaced).toContain(`variable${names.slice(0, 3).join('')}`)
  })

  test('on a phone wraps its equations, and says so of whatever scrolls', async () => {
    const page = await open({ viewport: { width: 390, height: 800 } })
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
    const scrolling = await page.$$eval('.view', (views) =>
      views
        .filter((view) => view.scrollWidth > view.clientWidth)
        .map((view) => view.previousElementSibling.innerText),
    )
    expect(scrolling.join()).not.toMatch('Equations')
    expect(scrolling).toContain('Many may scroll sideways')
    for (const heading of scrolling) expect(heading).toMatch('may scroll sideways')
  })

  test('under forced dark colours keeps its plots dark on white', async () => {
    const page = await open({ forcedColors: 'active', colorScheme: 'dark' })
    const look = await page.$eval('svg', (svg) => [
      getComputedStyle(svg.querySelector('text')).fill,
      getComputedStyle(svg).backgroundColor,
    ])
    expect(look).toEqual(['rgb(31, 41, 51)', 'rgb(255, 255, 255)'])
  })

  test.each([390, 1200])('has no serious axe-core finding at %i px', async (width) => {
    expect(await seriousFindings(await open({ viewport: { width, height: 800 } }))).toEqual([])
  })
})
