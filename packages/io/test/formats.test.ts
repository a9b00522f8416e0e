import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { toDataset } from '@vs/core'
import { LIMITS, readTable } from '@vs/io'
import { readTableFile } from '@vs/io/node'
import { describe, expect, test } from 'vitest'
import { cellsOf, codesOf, read, readCells } from './helpers'

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url))

const CSV = `y,count,city,ok,day
1.5,3,Genève,true,2024-01-31
,12000,Oslo,false,2024-02-01
-0.25,7,,true,2024-02-02
`
const EXPECTED = {
  y: [1.5, null, -0.25],
  count: [3, 12000, 7],
  city: ['Genève', 'Oslo', null],
  ok: ['true', 'false', 'true'],
  day: [19753, 19754, 19755],
}

// The fixtures hold the same table, written by pandas through openpyxl and pyarrow.
test.each(['table.xlsx', 'snappy.parquet', 'zstd-row-groups.parquet'])(
  '%s gives the table',
  async (name) => {
    expect(cellsOf(await readTableFile(fixture(name)))).toEqual(EXPECTED)
    expect(cellsOf(await readTable(new Blob([readFileSync(fixture(name))])))).toEqual(EXPECTED)
  },
)

test.each([
  ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${CSV}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16()],
  ['gzip', gzipSync(CSV)],
  ['an ArrayBuffer', new TextEncoder().encode(CSV).buffer],
])('%s gives the table', async (_, bytes) => {
  expect(cellsOf(await readTable(bytes))).toEqual(EXPECTED)
})

describe('a Windows-1252 file', () => {
  const bytes = (text) => Buffer.from(text, 'latin1')
  const cells = bytes('y,x,grade,price\n1,2,\xe9,\x805\n2,4,\xe8,\x806\n3,5,\xe9,\x807')

  test('is read with the option', async () => {
    const table = await readTable(cells, { encoding: 'windows-1252' })
    expect(cellsOf(table)).toMatchObject({ grade: ['é', 'è', 'é'], price: [5, 6, 7] })
  })

  test('without it serves only a job that uses no undecoded cell', async () => {
    const table = await readTable(cells)
    for (const ignore of ['grade', 'price']) {
      expect(() => toDataset(table, { response: 'y', ignore })).toThrow('--encoding windows-1252')
    }
    expect(toDataset(table, { response: 'y', predictors: 'x' }).predictorNames).toEqual(['x'])
  })

  test('names the encoding as the cause of a garbled name or number', async () => {
    await expect(readTable(bytes('y,\xb0C\n1,2'))).rejects.toThrow('--encoding')
    expect(cellsOf(await readTable(bytes('y,x\n1,2\n2,3\n3,1\xa0200'))).x).toContain('--encoding')
  })
})

describe('JSON', () => {
  const records = [{ y: 1.5, g: 'a' }, { g: 'b', y: null }, { y: '3' }]
  const [y, g] = [
    [1.5, null, 3],
    ['a', 'b', null],
  ]
  const rows = y.map((cell, i) => [cell, g[i]])

  test.each([
    ['records', JSON.stringify(records, null, 2)],
    ['lines', records.map((record) => JSON.stringify(record)).join('\r\n')],
    ['wrapped records', JSON.stringify({ count: 3, results: records })],
    ["Python's NaN", '{"y": [1.5, NaN, 3], "g": ["a", "b", NaN]}'],
    ['columns', JSON.stringify({ y, g })],
    ['columns keyed by row', JSON.stringify({ y: { ...y }, g: { ...g } })],
    ['names and rows', JSON.stringify({ columns: ['y', 'g'], data: rows })],
    ['rows', JSON.stringify([['y', 'g'], ...rows])],
  ])('%s give the table', async (_, text) => expect(await readCells(text)).toEqual({ y, g }))

  test('nested fields get dotted names, and __proto__ is a field', async () => {
    const { columns } = await read('[{"a":{"b":1},"__proto__":2}]')
    expect(columns.map(({ name }) => name)).toEqual(['a.b', '__proto__'])
  })

  test.each([
    ['[{"y":1},', 'not valid JSON'],
    ['{"y":1}\n{"y":2}\n{"y":', 'Line 3 is not valid JSON'],
    ['// made today\n[{"y":1}]', 'not valid JSON'],
    ['[{"y":1},2]', 'Row 2 is not a JSON object'],
    ['{"y":[1,2],"x":[1]}', 'differ in length'],
    ['{"train":[{"y":1}],"test":[{"y":2}]}', 'train, test'],
  ])('%j is refused', (text, message) => expect(read(text)).rejects.toThrow(message))
})

test('a workbook gives its first table and names the others', async () => {
  const path = fixture('sheets.xlsx')
  const table = await readTableFile(path)
  expect(cellsOf(table)).toEqual(EXPECTED)
  expect(codesOf(table)).toEqual(['other-sheets'])
  for (const sheet of ['later', 3])
    expect(cellsOf(await readTableFile(path, { sheet })).y).toEqual([9])
  await expect(readTableFile(path, { sheet: 'Latter' })).rejects.toThrow('Did you mean "Later"?')
})

test.each([
  ['xlsx', readFileSync(fixture('table.xlsx')).subarray(0, 900), 'no xlsx workbook'],
  ['Parquet', readFileSync(fixture('snappy.parquet')).subarray(0, 900), 'Parquet file cannot'],
  ['gzip', gzipSync(CSV).subarray(0, 40), 'gzip file is damaged'],
  ['UTF-16 without a mark', Buffer.from(CSV, 'utf16le'), '--encoding utf-16le'],
])('unreadable %s is refused', async (_, bytes, message) => {
  await expect(readTable(bytes)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  })
})

test('a file past the limit is refused without being loaded', async () => {
  const file = new Blob([readFileSync(fixture('table.xlsx')), new Uint8Array(5000)])
  Object.defineProperty(file, 'size', { value: LIMITS.bytes.xlsx + 1 })
  await expect(readTable(file)).rejects.toThrow('the limit for xlsx')
})

test('an error names the path', async () => {
  await expect(readTableFile('absent.csv')).rejects.toThrow('absent.csv: There is no such file.')
  await expect(readTableFile(fixture(''))).rejects.toThrow('This is a folder')
})
