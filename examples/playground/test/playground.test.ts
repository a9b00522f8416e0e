import { join } from 'node:path'
import { simulateMixture, simulateTable } from '@vs/scenarios'
import { describe, expect, test } from 'vitest'
import { folder, shell, vsJson, writeTable, writeTemp } from '../../../packages/cli/test/run'
import { ask, chromiumPath, download, pressRun, readAnswer } from '../site/browser'
import { doseCsv, doseLines, drop, read, withEachPage } from './page'

if (!chromiumPath) console.warn('The playground’s tests were skipped: Chromium is not on PATH.')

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
  let page
  withEachPage((fresh) => {
    page = fresh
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
    expect(lines[0]).toEqual(
      expect.stringMatching(/^row,group,probability_1,probability_2,truth,y1/),
    )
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

  test.each(['lasso', 'validate'])('the printed vs %s gives the page’s answer', async (command) => {
    await ask(page, writeTemp('dose.csv', doseCsv()), command)
    await pressRun(page)
    const answer = await readAnswer(page)
    const run = shell(
      (await page.locator('pre').innerText()).replace('vs', '"$@"').concat(' --json'),
    )
    expect(answer.replace(/\s+/g, ' ')).toBe(JSON.parse(run.stdout).summary)
  })

  test('the Groups file is the user’s own table, line for line', async () => {
    const file = writeTemp('gaps.csv', doseCsv(doseLines().toSpliced(20, 0, ',,', ',,')))
    await ask(page, file, 'cluster')
    await pressRun(page)
    await vsJson('cluster', file, '--response', 'y', '--labels', 'groups.csv')
    for (const path of [await download(page, 'Groups'), join(folder, 'groups.csv')]) {
      const lines = read(path).trim().split('\r\n')
      expect(lines.map((line) => line.split(',').slice(-3).join())).toEqual(read(file).split('\n'))
    }
  })

  test('a model, and then rows dropped on the report, give predictions and keep the result', async () => {
    await ask(page, writeTemp('dose.csv', doseCsv()), 'select')
    await pressRun(page)
    const answer = await readAnswer(page)
    const model = await download(page, 'Model')
    await drop(page.locator('body'), 'model.json', read(model))
    await page.getByRole('heading', { name: /with model\.json/ }).waitFor()

    const rows = writeTemp('new.csv', 'dose,noise\n2,0\n10,1\n')
    const report = page.frameLocator('iframe').locator('body')
    expect(await drop(report, 'new.csv', read(rows))).toBe(true)
    const [, ...lines] = read(await download(page, 'Predictions'))
      .trim()
      .split('\r\n')
    const { predictions } = await vsJson('predict', model, rows)
    expect(lines.map((line) => Number(line.split(',')[1]))).toEqual(
      predictions.y.map((y) => expect.closeTo(y, 8)),
    )
    expect(await readAnswer(page)).toBe(answer)
  })
})
