import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { toDataset } from '@vs/core'
import { LIMITS, readTable, readCells as readWritten } from '@vs/io'
import { readTableFile } from '@vs/io/node'
import { unzipSync, zipSync } from 'fflate'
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
    ['rows keyed by number', JSON.stringify({ ...records })],
    [
      'rows keyed by name',
      JSON.stringify({ r: records[0], s: records[1], t: records[2] }).replace('"3"', '3'),
    ],
    ['names and rows', JSON.stringify({ columns: ['y', 'g'], data: rows })],
    ['rows', JSON.stringify([['y', 'g'], ...rows])],
  ])('%s give the table', async (_, text) => expect(await readCells(text)).toEqual({ y, g }))

  test('rows without names lose none to a header', async () => {
    expect(await readCells(JSON.stringify(rows))).toEqual({ x1: y, x2: g })
  })

  test('where either way round is possible, the expected columns decide', async () => {
    const text = '{"a": {"y": 1, "x": 2}, "b": {"y": 3, "x": 4}}'
    expect(await readCells(text)).toEqual({ a: [1, 2], b: [3, 4] })
    expect(await readCells(text, { expected: ['y'] })).toEqual({ y: [1, 3], x: [2, 4] })
  })

  test('nested fields get dotted names, and __proto__ is a field', async () => {
    const { columns } = await read('[{"a":{"b":1},"__proto__":2}]')
    expect(columns.map(({ name }) => name)).toEqual(['a.b', '__proto__'])
  })

  test.each([
    ['[{"y":1},', 'not valid JSON'],
    ['{"y":1}\n{"y":2}\n{"y":', 'Line 3 is not valid JSON'],
    ['```json\n[{"y":1}]\n```', 'not valid JSON'],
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

// Written by openpyxl: a hidden table, a chart's sheet, then Times, Merged and Formulas.
describe('a workbook', () => {
  const sheet = (name?) => readTableFile(fixture('awkward.xlsx'), { sheet: name })

  test('gives its first visible table, with durations as days and old dates as dates', async () => {
    const table = await sheet()
    expect(cellsOf(table)).toEqual({
      y: [1, 2, 4],
      long: [0.25, 60.5, 400],
      lap: [90, 45.5, 3600].map((seconds) => expect.closeTo(seconds / 86_400, 12)),
      day: [-23_682, 19_753, 19_754],
    })
    expect(table.columns.map(({ isDate }) => Boolean(isDate))).toEqual([false, false, false, true])
  })

  test('gives a hidden sheet when asked, and no chart', async () => {
    expect(cellsOf(await sheet('Lookup'))).toEqual({ a: [1], b: [2] })
    await expect(sheet('Chart')).rejects.toThrow('"Chart" has no cells')
  })

  test('repeats a merged cell, unless it is a title or a note', async () => {
    const expected = { y: [1, 2, 4], site: ['a', 'a', 'b'], x: [5, 6.5, 7] }
    expect(cellsOf(await sheet('Merged'))).toEqual(expected)
  })

  test('names formulas without values as the fault of their column, but not of a total', async () => {
    const { y, v } = cellsOf(await sheet('Formulas'))
    expect(y).toEqual([1, 2, 4])
    expect(v).toContain('a formula whose value was never saved')
  })

  test("counts LibreOffice's dates from 1904", async () => {
    expect(cellsOf(await readTableFile(fixture('libreoffice-1904.xlsx'))).v[0]).toBe(19_723)
  })

  test('is read though a formatted cell lies in its last column', async () => {
    const parts = unzipSync(readFileSync(fixture('table.xlsx')))
    const name = 'xl/worksheets/sheet1.xml'
    const stray = '<row r="2000"><c r="XFD2000" s="1"/></row></sheetData>'
    parts[name] = Buffer.from(Buffer.from(parts[name]).toString().replace('</sheetData>', stray))
    expect(cellsOf(await readTable(zipSync(parts)))).toEqual(EXPECTED)
  })

  test('is refused from its list of contents if a sheet is too large', async () => {
    const zip = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(1) }, { level: 0 }))
    zip.writeUInt32LE(LIMITS.bytes.sheet + 1, zip.indexOf('PK\x01\x02') + 24)
    await expect(readTable(zip)).rejects.toThrow('A sheet, unzipped, is larger')
  })
})

test("Parquet keeps pandas' categories as labels, and gives a struct's fields dotted names", async () => {
  const path = fixture('nested.parquet')
  expect(cellsOf(await readTableFile(path))).toMatchObject({
    batch: ['101', '102', '101'],
    dose: ['5', '10', '5'],
    text: [1.5, 2, 3],
    's.a': [1, null, 3],
    's.b.c': ['u', null, 'v'],
  })
  expect(cellsOf(await readTableFile(path, { columns: 's.a' }))).toEqual({ 's.a': [1, null, 3] })
})

test('a Parquet file with any byte of its footer damaged is read whole, or refused', async () => {
  const bytes = readFileSync(fixture('snappy.parquet'))
  const { rowCount } = await readTable(bytes)
  const start = bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8)
  for (let at = start; at < start + 600; at++) {
    const table = await readTable(Buffer.from(bytes).fill(57, at, at + 1)).catch((error) => {
      expect(error.name, error.stack).toBe('InputError')
    })
    expect(table?.rowCount ?? rowCount).toBe(rowCount)
  }
})

test("no damage to Arrow's schema in a Parquet file hangs or crashes the reader", async () => {
  const bytes = readFileSync(fixture('nested.parquet'))
  const start = bytes.indexOf('/////', bytes.indexOf('ARROW:schema'))
  const length = /^[\w+/]*/.exec(bytes.toString('latin1', start))[0].length
  let refused = 0
  for (let at = start; at < start + length; at += 3) {
    const table = await readTable(Buffer.from(bytes).fill('f', at, at + 1)).catch((error) => {
      expect(error.message).toMatch(/^The Parquet file cannot be read/)
      refused++
    })
    expect(table?.rowCount ?? 3).toBe(3)
  }
  expect(refused).toBeGreaterThan(0)
})

test.each([
  [
    'an image (PNG)',
    '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\0\0\0\0\0\0\0\0IDAT',
  ],
  ['an image (GIF)', 'GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0'],
  ['a PDF document', '%PDF-1.4\n1 0 obj'],
  ['an SVG image', '<?xml version="1.0"?>\n<!-- a plot -->\n<svg xmlns="">'],
  ['an HTML page', '<!DOCTYPE html>\n<html>'],
  ['an archive (ZIP)', Buffer.from(zipSync({ 'a.csv': Buffer.from(CSV) })).toString('latin1')],
  ['a Stata file, which cannot be read. In Stata: export', '<stata_dta><header>'],
  ['an SPSS file, which cannot be read. In SPSS', '$FL2@(#) IBM SPSS'],
  [
    'an R object, which cannot be read. In R: write.csv',
    gzipSync('X\n\0\0\0\x03').toString('latin1'),
  ],
])('a file that is no table is named as %s', (name, content) =>
  expect(readTable(Buffer.from(content, 'latin1'))).rejects.toThrow(`This is ${name}`),
)

test.each(['BMI', 'GIF8', 'PAR1', 'MZ', '<5 years'])(
  'a first column may be named %s',
  async (name) => {
    expect(await readCells(`${name},y\n1,2`)).toEqual({ [name]: [1], y: [2] })
  },
)

test('the cells can be had as they are written, with the empty rows between them', async () => {
  const text = 'Trial\nid,y,note\n007,1.50,"a\nb"\n,,\n\n008,NA,\n009,2,c\nSource: our lab'
  expect(await readWritten(new Blob([text]))).toEqual({
    columns: ['id', 'y', 'note'],
    rows: [['007', '1.50', 'a\nb'], null, null, ['008', 'NA', null], ['009', '2', 'c']],
  })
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
