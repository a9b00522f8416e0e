import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { folder, vs, vsError, vsJson, writeTemp } from './run'

const fixture = (file) =>
  fileURLToPath(new URL(`../../slope-heuristic/test/fixtures/${file}`, import.meta.url))
const capushe = JSON.parse(readFileSync(fixture('badtail.json'), 'utf8'))

test("each method makes capushe's choice", async () => {
  const ddse = await vsJson('slope', fixture('badtail.csv'))
  const jump = await vsJson('slope', fixture('badtail.csv'), '--method', 'jump')
  expect([ddse.model, jump.model]).toEqual([capushe.DDSE.model, capushe.Djump.model])
  expect(ddse.slope).toBeCloseTo(capushe.DDSE.finalLine.slope, 8)
  expect(ddse.warnings.map(({ code }) => code)).toEqual(['calibrations-disagree'])
})

test('the summary shows both calibrations, and the report their plots', async () => {
  const { stdout } = await vs('slope', fixture('outliers.csv'), '--report', 'slope.html')
  expect(stdout).toMatch(/chooses m011.*slope estimation +m011.*dimension jump +m011/s)
  expect(readFileSync(join(folder, 'slope.html'), 'utf8')).toMatch(
    /Fit against size.*Dimension jump/s,
  )
})

test('a model named like a number keeps its name, and --rows brings in the BIC', async () => {
  const file = writeTemp('two.csv', 'model,pen,complexity,contrast\n01,0.01,1,3\n02,0.02,2,2\n')
  expect(await vsJson('slope', file, '--rows', 100)).toMatchObject({ model: '02', rule: 'bic' })
})

test('a table without the four columns is refused', async () => {
  const file = writeTemp('short.csv', 'model,pen,contrast\na,1,2\n')
  expect(await vsError('slope', file)).toMatch(/no column "complexity"/)
})
