import { readdirSync, readFileSync } from 'node:fs'
import { formatNumber } from '@vs/core/text'
import { beforeAll, describe, expect, test } from 'vitest'
import { folder, startVs, vs, vsError, vsJson, writeTemp } from './run'

const rows = Array.from({ length: 60 }, (_, i) => {
  const [dose, noise] = [Math.sin(i * i), Math.cos(7 * i * i)]
  return [i + 1, 3 * dose + 0.1 * Math.sin(5 * i ** 3), dose, noise].map((cell) => +cell.toFixed(2))
})
const write = (header, delimiter = ',') =>
  [header, ...rows].map((row) => row.join(delimiter)).join('\n')
const CLEAN = write(['id', 'y', 'dose', 'noise'])

test('a European Windows export gives its answer once the encoding is named', async () => {
  const text = write(['id', 'Y', 'dose, µg', 'noise'], ';').replaceAll('.', ',')
  const file = writeTemp('export.csv', Buffer.from(`Trial\r\n\r\n${text}`, 'latin1'))
  const args = ['select', file, '--response', 'y', '--predictors', 'dose, µg,noise']
  expect(await vsError(...args)).toContain('--encoding windows-1252')
  expect((await vsJson(...args, '--encoding', 'windows-1252')).selected).toEqual(['dose, µg'])
})

test('a dash reads standard input', async () => {
  const { child, finished } = startVs('select', '-', '--response', 'y', '--json')
  child.stdin.end(CLEAN)
  expect(JSON.parse((await finished).stdout).selected).toEqual(['dose'])
})

test('a stray word is an error until it is ignored or declared', async () => {
  const args = ['select', writeTemp('stray.csv', `${CLEAN}\n61,0,0,lost`), '--response', 'y']
  expect(await vsError(...args)).toContain('"lost" in row 61')
  expect((await vsJson(...args, '--ignore', 'noise', '--ignore', 'id')).selected).toEqual(['dose'])
  expect((await vsJson(...args, '--missing', 'lost')).selected).toEqual(['dose'])
})

test.each([
  [[], 'The columns are id, y, dose, noise.'],
  [['--response', 'y', '--categorical', 'dos'], 'Did you mean "dose"?'],
  [['--response', 'y', '--decimal', 'coma'], 'Did you mean "comma"?'],
])('the flags %j are refused', async (flags, message) => {
  expect(await vsError('select', writeTemp('clean.csv', CLEAN), ...flags)).toContain(message)
})

test('columns that are not in use are not read, though their names are still suggested', async () => {
  const args = ['lasso', writeTemp('some.csv', CLEAN), '--response', 'y', '--predictors', 'dose']
  expect((await vsJson(...args, '--weights', 'id', '--ignore', 'noise')).predictors).toEqual([
    'dose',
  ])
  expect(await vsError(...args, '--subject', 'noize')).toContain('Did you mean "noise"?')
})

test('a Matrix Market file takes its response from --with, and svmlight has its own', async () => {
  const entries = rows.flatMap(([i, , dose, noise]) => [`${i} 1 ${noise}`, `${i} 2 ${dose}`])
  const matrix = ['%%MatrixMarket matrix coordinate real general', '60 2 120', ...entries]
  const response = writeTemp('y.txt', rows.map(([, y]) => y).join('\n'))
  const lines = rows.map(([, y, dose, noise]) => `${y} 1:${noise} 2:${dose}`)
  for (const file of [
    [writeTemp('x.mtx', matrix.join('\n')), '--with', response],
    [writeTemp('x.svm', lines.join('\n'))],
  ]) {
    const fit = await vsJson('lasso', ...file, '--response', 'y', '--lambda', 0.01)
    expect(fit.predictors).toEqual(['x1', 'x2'])
    expect(fit.coefficients[0][1]).toBeCloseTo(3, 1)
  }
})

describe('vs predict on a file of several parts', () => {
  const COUNT = 6000
  const lines = Array.from({ length: COUNT }, (_, i) => `${rows[i % 60]},${'z'.repeat(1000)}`)
  const long = (name, lines) => writeTemp(name, ['id,y,dose,noise,text', ...lines].join('\n'))
  const model = writeTemp('model.json', '')
  beforeAll(() => vsJson('lasso', writeTemp('fit.csv', CLEAN), '--response', 'y', '--out', model))

  test('writes and sums up what it does for the whole', async () => {
    const [file, out] = [
      long('long.csv', lines.with(9, '1,1,,1,z').with(5000, '1,1,,1,z').with(5500, '1,1,4,1,z')),
      writeTemp('predictions.csv', ''),
    ]
    const { predictions, intervals, outside, accuracy, warnings } = await vsJson(
      'predict',
      model,
      file,
    )
    const { stdout, stderr } = await vs('predict', model, file, '--out', out)
    const written = readFileSync(out, 'utf8').trim().split('\r\n').slice(1)
    expect(written.map((line) => line.split(',', 3).map(Number))).toEqual(
      predictions.y.map((mean, row) => [row + 1, mean, intervals.lower.y[row]]),
    )
    expect(outside).toEqual([5501])
    expect(stderr).toBe(warnings.map(({ message }) => `warning: ${message}\n`).join(''))
    expect(stderr).toMatch(/dose in 2 rows.*dose in row 5501/s)
    expect(stdout).toContain(`… and ${COUNT - 20} more`)
    expect(stdout).toContain(
      `6,000 rows with y, the root mean square error is ${formatNumber(accuracy.y.error)}`,
    )
  })

  test('writes nothing but the CSV to a pipe', async () => {
    const { stdout } = await vs('predict', model, long('piped.csv', lines), '--out', '-')
    expect(stdout.trim().split('\n')).toHaveLength(COUNT + 1)
  })

  test('prints no part of the JSON document if a late row is refused', async () => {
    const file = long('later.csv', [...lines, '1,1,oops,1,z'])
    expect(await vsError('predict', model, file, '--json')).toMatch(/row 6001/)
  })

  test('names a late fault by its row, and leaves the old output', async () => {
    const file = long('late.csv', [...lines, '1,1,oops,1,z'])
    const out = writeTemp('kept.csv', 'old')
    expect(await vsError('predict', model, file, '--out', out)).toMatch(
      /^error: Column "dose".* row 6001/,
    )
    expect(readFileSync(out, 'utf8')).toBe('old')
    expect(readdirSync(folder).filter((name) => name.startsWith('kept'))).toEqual(['kept.csv'])
  })
})
