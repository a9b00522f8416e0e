import { Form } from '@vs/kernels'
import fc from 'fast-check'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { heldBytes } from '../src/bytes'
import { countLines, dialectOf, forEachTextBlock } from '../src/delimited/split'
import { NumberParser } from '../src/numbers'
import { runs } from './helpers'

/** The text's bytes, in pieces of `size`. */
function inPieces(text, size = 1000) {
  const bytes = new TextEncoder().encode(text)
  const count = Math.ceil(bytes.length / size)
  return heldBytes(
    Array.from({ length: count }, (_, i) => bytes.subarray(i * size, (i + 1) * size)),
  )
}

const pieces = [...'ab1.  ,;:\t"\\é東\n\r', '\r\n', '::', 'a long run of letters']
const cell = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 })
const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 5 }), { minLength: 1 })
const style = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '§', '<>'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  quotes: fc.boolean(),
})

test('what another library writes is split back, wherever the pieces end', async () => {
  const size = fc.integer({ min: 1, max: 60 })
  const property = fc.asyncProperty(rows, style, size, size, async (rows, style, piece, block) => {
    const written = rows.map((row) => Papa.unparse([row], style))
    const bytes = inPieces(written.join(style.newline), piece)
    const found = []
    const visit = (rows) => {
      for (let i = 0; i < rows.rowCount; i++) found.push([rows.lineOf(i), rows.cellsOf(i)])
      return true
    }
    await forEachTextBlock(bytes, dialectOf(style.delimiter), visit, block)

    let line = 1
    const expected = rows.map((row, i) => {
      const first = line
      line += written[i].split(/\r\n|\r|\n/).length
      return [first, row.map((cell) => cell.trim())]
    })
    expect(found).toEqual(expected.filter(([, cells]) => cells.some(Boolean)))
    expect((await countLines(bytes, Infinity)).count).toBeGreaterThanOrEqual(found.length)
  })
  await fc.assert(property, runs(300))
})

/** Each text's Form and number, as the kernel reads them. */
async function readDecimals(texts) {
  const found = []
  await forEachTextBlock(
    inPieces(texts.map((text) => `a;${text}`).join('\n')),
    dialectOf(';'),
    (rows) => {
      rows.readAllDecimals()
      for (const start of rows.starts.subarray(0, rows.rowCount)) {
        found.push({ form: rows.text.forms[start + 1], value: rows.text.numbers[start + 1] })
      }
      return true
    },
  )
  return found
}

const digits = (maxLength) =>
  fc.string({ unit: fc.constantFrom(...'00123456789'), maxLength, size: 'max' })
const decimal = fc.oneof(
  fc
    .double({ min: 1e-5, max: 1e5, noNaN: true })
    .chain((x) => fc.constantFrom(String(x), x.toExponential(18))),
  // Odd numbers past 2⁵³ and their halves lie exactly between two doubles.
  fc
    .bigInt(2n ** 52n, 2n ** 54n)
    .chain((n) => fc.constantFrom(`${n}`, `${n}.5`, `${n}.50`, `${n}.51`)),
  fc
    .tuple(
      fc.constantFrom('', '-', '+'),
      digits(8),
      fc.constantFrom('.', ',', ''),
      digits(22),
      fc.constantFrom('', '', 'e3', 'E-05', 'e+25', 'e'),
    )
    .map((parts) => parts.join('')),
  fc.string({ unit: fc.constantFrom(...'0129.,-+eE x/:') }),
)

test('the kernel reads a decimal as the language does, or leaves it', async () => {
  const parser = new NumberParser()
  const property = fc.asyncProperty(
    fc.array(decimal, { minLength: 100, maxLength: 100 }),
    async (texts) => {
      for (const [i, { form, value }] of (await readDecimals(texts)).entries()) {
        if (form === Form.other) continue
        expect(value, texts[i]).toBe(Number(texts[i].replace(',', '.')))
        expect([parser.parsePlain(texts[i]), parser.form], texts[i]).toEqual([value, form])
      }
    },
  )
  await fc.assert(property, runs(100))
})

test('the kernel leaves no ordinary decimal', async () => {
  const texts = [
    '0',
    '-12.5',
    '1,5',
    '.5',
    '1e-3',
    '0.30000000000000004',
    '2.558300000000000018e+00',
  ]
  for (const { form } of await readDecimals(texts)) expect(form).not.toBe(Form.other)
})
