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

test('a table that cannot be calibrated says so first, and shows no jump', async () => {
  const file = writeTemp('few.csv', 'model,pen,complexity,contrast\na,1,1,9\nb,2,2,5\nc,3,3,4.5\n')
  await vs('slope', file, '--report', 'few.html')
  const report = readFileSync(join(folder, 'few.html'), 'utf8')
  expect(report).toMatch(/<h1>These models cannot be calibrated.*takes 10.*<\/header>/s)
  expect(report).not.toMatch('Dimension jump')
})

test('a model named like a number keeps its name, and --rows brings in the BIC', async () => {
  const file = writeTemp('two.csv', 'model,pen,complexity,contrast\n01,0.01,1,3\n02,0.02,2,2\n')
  expect(await vsJson('slope', file, '--rows', 100)).toMatchObject({ model: '02', rule: 'bic' })
})

test('a table without the four columns is refused', async () => {
  const file = writeTemp('short.csv', 'model,pen,contrast\na,1,2\n')
  expect(await vsError('slope', file)).toMatch(/no column "complexity"/)
})
