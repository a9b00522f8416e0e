import { expect, test } from 'vitest'
import { startVs, vsError, vsJson, writeTemp } from './run'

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
