import { isInputError } from '@vs/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { NumberParser } from '../src/numbers'
import { read, readCells, readColumn, runs } from './helpers'

const finite = fc.double({ noNaN: true, noDefaultInfinity: true })
const digits = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'0123456789'), minLength, maxLength })

test('a decimal is rounded exactly as the language rounds it, with either mark', () => {
  const sign = fc.constantFrom('', '-', '+')
  const property = fc.property(sign, digits(0, 19), digits(1, 26), (sign, whole, fraction) => {
    for (const mark of '.,') {
      const value = new NumberParser().parsePlain(sign + whole + mark + fraction)
      expect(value).toBe(Number(`${sign}${whole}.${fraction}`))
    }
  })
  fc.assert(property, runs(3000))
})

test('any double survives being written and read', async () => {
  const property = fc.asyncProperty(fc.array(finite, { minLength: 1 }), async (values) => {
    const column = values.map((value) => value + 0)
    expect(await readColumn(column.map(String))).toEqual(column)
  })
  await fc.assert(property, runs(200))
})

test("numbers in any country's notation are read right", async () => {
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'sv-SE', 'en-IN')
  const amounts = fc.array(fc.integer({ min: -2e9, max: 2e9 }), { minLength: 1 })
  const places = fc.integer({ min: 0, max: 4 })
  const property = fc.asyncProperty(locale, amounts, places, async (locale, amounts, places) => {
    // The last amount shows the decimal mark, as some cell of a real file does.
    const values = [...amounts.map((amount) => amount / 10 ** places), 0.5]
    const cells = values.map((value) => value.toLocaleString(locale, { maximumFractionDigits: 4 }))
    expect(await readColumn(cells, ';')).toEqual(values)
  })
  await fc.assert(property, runs(200))
})

test('a table reads the same however it is saved', async () => {
  const label = fc.constantFrom('red', 'a, b', 'c;d', 'say "hi"', 'x|y', 'été', '東京')
  const number = fc.integer({ min: -99_999, max: 99_999 }).map((n) => n / 100)
  const rows = fc.array(fc.tuple(label, number, fc.option(number)), { minLength: 2, maxLength: 40 })
  const style = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    mark: fc.constantFrom('.', ','),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r', '\n\n'),
    title: fc.constantFrom([], ['Results'], ['Results; spring, 2024', ''], ['# made: today']),
    missing: fc.constantFrom('', 'NA', 'NaN'),
    padding: fc.constantFrom('', ' '),
    quoteAll: fc.boolean(),
    bom: fc.constantFrom('', '\ufeff'),
  })
  const property = fc.asyncProperty(rows, style, async (rows, style) => {
    const write = (cell) => {
      const text =
        typeof cell === 'number' ? String(cell).replace('.', style.mark) : (cell ?? style.missing)
      const needsQuotes = style.quoteAll || text.includes(style.delimiter) || text.includes('"')
      return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text
    }
    const lines = [['g', 'y', 'x'], ...rows].map((row) =>
      row.map(write).join(style.delimiter + style.padding),
    )
    const [g, y, x] = [0, 1, 2].map((j) => rows.map((row) => row[j]))
    expect(await readCells(style.bom + [...style.title, ...lines].join(style.lineEnd))).toEqual({
      g,
      y,
      x,
    })
  })
  await fc.assert(property, runs(500))
})

test('one word anywhere among numbers is named with its row', async () => {
  const values = fc.array(fc.nat(3), { minLength: 2, maxLength: 60 })
  const property = fc.asyncProperty(values, fc.nat(), async (values, position) => {
    const row = position % values.length
    expect(await readColumn(values.toSpliced(row, 0, 'oops'))).toContain(`"oops" in row ${row + 1}`)
  })
  await fc.assert(property, runs(200))
})

test('any text gives a sound table or an InputError', async () => {
  const pieces = [
    ...',,,;\t\n\n\n\r"" .-#:[]{}',
    '1',
    '25',
    '1.234',
    'a',
    'NA',
    'Total',
    ' kg',
    '1/2/24',
    '"a":',
    'null',
  ]
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: 'max' })
  const options = fc.constantFrom({}, { decimal: ',' }, { header: 0 }, { missing: ['a', '1'] })
  const property = fc.asyncProperty(text, options, async (text, options) => {
    const table = await read(text, options).catch((error) => {
      if (!isInputError(error)) throw error
    })
    for (const { values, levels } of table?.columns ?? []) {
      expect(values).toHaveLength(table.rowCount)
      const limit = levels?.length ?? Infinity
      expect(values.every((value) => Number.isNaN(value) || Math.abs(value) < limit)).toBe(true)
    }
  })
  await fc.assert(property, runs(1500))
})
