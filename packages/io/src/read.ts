import { InputError, type Table } from '@vs/core'
import { type Bytes, blobBytes, decompress, firstBytes, heldBytes } from './bytes'
import { type Cells, copyCells } from './copy'
import { QuoteError, STRETCH } from './delimited/split'
import { csvGrid } from './formats/csv'
import { gridSource } from './grid'
import { binaryFormatOf, checkText, textFormatOf } from './identify'
import { allBytes } from './limits'
import { checkOptions, delimiterOf, type TableOptions } from './options'
import type { Source } from './source'
import { buildTable } from './table'
import { checkEncoding, fromUtf8, refuseUndecoded, toUtf8 } from './text'

/** A file's cells or, from a sparse format, its table. */
export async function openFile(
  file: Bytes,
  options: TableOptions,
  escaper = '"',
): Promise<Source | Table> {
  checkOptions(options)
  checkEncoding(options.encoding)
  const bytes = await decompress(file)
  const signature = await firstBytes(bytes, 4096)
  const binary = binaryFormatOf(signature)
  if (binary) {
    const all = await allBytes(binary, bytes)
    if (binary === 'xlsx') return (await import('./formats/xlsx')).xlsxSource(all, options)
    return (await import('./formats/parquet')).parquetSource(all)
  }
  const text = toUtf8(bytes, signature, options.encoding)
  const opening = fromUtf8(await firstBytes(text, STRETCH))
  await checkText(signature, opening)
  const format = textFormatOf(opening)
  if (format === 'json') {
    const { jsonSource } = await import('./formats/json')
    return refuseUndecoded(await jsonSource(fromUtf8(await allBytes('json', text)), options))
  }
  if (format === 'matrix-market') {
    const { readMatrixMarket } = await import('./sparse/matrix-market')
    return readMatrixMarket(text, opening.split(/[\r\n]/, 1)[0])
  }
  if (format === 'svmlight' && options.delimiter === undefined) {
    return (await import('./sparse/svmlight')).readSvmlight(text, options)
  }
  const grid = await csvGrid(text, { delimiter: delimiterOf(options), escaper })
  return refuseUndecoded(await gridSource(grid, options))
}

/** Opens a file and uses it; a second time if its quotes prove to be escaped by backslashes. */
function withFile<Result>(
  file: Bytes,
  options: TableOptions,
  use: (opened: Source | Table) => Promise<Result>,
): Promise<Result> {
  const attempt = (escaper: string) => openFile(file, options, escaper).then(use)
  return attempt('"').catch((error) => {
    if (!(error instanceof QuoteError)) throw error
    // R's write.table and MySQL write a quote inside a cell as \".
    return attempt('\\').catch((other) => {
      throw other instanceof QuoteError && other.line <= error.line ? error : other
    })
  })
}

export const tableIn = (file: Bytes, options: TableOptions): Promise<Table> =>
  withFile(file, options, async (opened) =>
    'scan' in opened ? buildTable(opened, options) : opened,
  )

export const cellsIn = (file: Bytes, options: TableOptions): Promise<Cells | undefined> =>
  withFile(file, options, async (opened) =>
    'scan' in opened ? copyCells(opened, options) : undefined,
  )

type Content = Blob | ArrayBuffer | Uint8Array

function bytesOf(file: Content): Bytes {
  if (typeof file === 'string') {
    throw new InputError(
      'readTable takes a Blob or bytes. For a path, use readTableFile from @vs/io/node.',
    )
  }
  if (file instanceof Blob) return blobBytes(file)
  return heldBytes([ArrayBuffer.isView(file) ? file : new Uint8Array(file)])
}

/** The table in a file. The content tells the format. */
export const readTable = async (file: Content, options: TableOptions = {}): Promise<Table> =>
  tableIn(bytesOf(file), options)

/** The cells of that table as they are written; nothing for a sparse format. */
export const readCells = async (file: Content, options: TableOptions = {}) =>
  cellsIn(bytesOf(file), options)
