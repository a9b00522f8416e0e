import { InputError, type Table } from '@vs/core'
import { formatCount } from '@vs/core/text'
import type { Bytes } from '../bytes'
import { quote, quoteRow } from '../cells'
import type { TextRows } from '../delimited/rows'
import { dialectOf, forEachTextBlock } from '../delimited/split'
import { checkCount, checkShape, LIMITS } from '../limits'
import { type AddEntry, compress, numberAt } from './compress'

const BANNER =
  /^%%MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|unsigned-integer|pattern)\s+(general|symmetric|skew-symmetric)\s*$/i

const PERCENT = 0x25

/** Visits the lines that are no comments, for as long as `visit` returns true. */
const forEachLine = (bytes: Bytes, visit: (rows: TextRows, row: number) => boolean) =>
  forEachTextBlock(bytes, dialectOf(' ', ''), (rows) => {
    const { bounds, text } = rows.text
    rows.readAllDecimals()
    for (let row = 0; row < rows.rowCount; row++) {
      if (text[bounds[2 * rows.starts[row]]] !== PERCENT && !visit(rows, row)) return false
    }
    return true
  })

function refuseLine(rows: TextRows, row: number, expected: string): never {
  throw new InputError(
    `Line ${rows.lineOf(row)} (${quoteRow(rows.cellsOf(row))}) must hold ${expected}.`,
  )
}

async function readHeader(bytes: Bytes, banner: string) {
  const [, layout, field, symmetry] = BANNER.exec(banner.toLowerCase()) ?? []
  if (!layout) {
    throw new InputError(
      `Only a Matrix Market matrix of real numbers can be read, not ${quote(banner.slice(14).trim())}.`,
    )
  }
  const isArray = layout === 'array'
  const mirror = { symmetric: 1, 'skew-symmetric': -1 }[symmetry] ?? 0
  let sizes: number[] = []
  await forEachLine(bytes, (rows, row) => {
    sizes = rows.cellsOf(row).map((cell) => (/^\d+$/.test(cell) ? Number(cell) : -1))
    if (
      sizes.length !== (isArray ? 2 : 3) ||
      sizes.includes(-1) ||
      (mirror && sizes[0] !== sizes[1])
    ) {
      refuseLine(rows, row, `the size of a ${symmetry} matrix`)
    }
    return false
  })
  const [rowCount, columnCount] = sizes
  if (!rowCount) throw new InputError('There are no data rows.')
  checkShape(rowCount, 1)
  // An array lists its columns in turn; a mirrored one, from or below the diagonal.
  const listed = mirror ? (rowCount * (rowCount + mirror)) / 2 : rowCount * columnCount
  checkCount(sizes[2] ?? listed, LIMITS.cells, 'cells')
  const width = isArray ? 1 : field === 'pattern' ? 2 : 3
  return { rowCount, columnCount, entryCount: sizes[2] ?? listed, mirror, width }
}

const isIndex = (index: number, count: number) =>
  index >= 0 && index < count && Number.isInteger(index)

/** The matrix's columns are the sparse columns x1, x2, … */
export async function readMatrixMarket(bytes: Bytes, banner: string): Promise<Table> {
  const { rowCount, columnCount, entryCount, mirror, width } = await readHeader(bytes, banner)
  const topOf = (column: number) => (mirror ? column + Number(mirror < 0) : 0)
  const expected = ['one number', 'a row and a column', 'a row, a column and a number'][width - 1]

  async function forEachEntry(add: AddEntry): Promise<void> {
    let [count, i, j] = [-1, topOf(0) - 1, 0]
    await forEachLine(bytes, (rows, row) => {
      if (count++ < 0) return true
      const cell = rows.starts[row]
      if (rows.widthOf(row) !== width) refuseLine(rows, row, expected)
      if (width > 1) {
        i = numberAt(rows, row, cell) - 1
        j = numberAt(rows, row, cell + 1) - 1
      } else if (++i === rowCount) i = topOf(++j)
      if (!isIndex(i, rowCount) || !isIndex(j, columnCount)) {
        refuseLine(rows, row, `an entry within ${rowCount} rows and ${columnCount} columns`)
      }
      const value = width === 2 ? 1 : numberAt(rows, row, cell + width - 1)
      add(i, j, value)
      if (mirror && i !== j) add(j, i, mirror * value)
      return true
    })
    if (count === entryCount) return
    throw new InputError(
      `The file announces ${formatCount(entryCount)} entries, but holds ${formatCount(count)}.`,
    )
  }

  const columns = await compress(forEachEntry, columnCount)
  const names = Array.from({ length: columnCount }, (_, j) => `x${j + 1}`)
  return { rowCount, columns: [], sparse: { names, ...columns }, warnings: [] }
}
