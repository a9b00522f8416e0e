import { checkChoice, checkNumber, InputError, type Table } from '@vs/core'
import { type Bytes, blobBytes, decompress, firstBytes, heldBytes } from './bytes'
import { QuoteError, STRETCH } from './delimited/split'
import { csvGrid } from './formats/csv'
import { gridSource } from './grid'
import { binaryFormatOf, refuseBinary, textFormatOf } from './identify'
import { allBytes } from './limits'
import type { TableOptions } from './options'
import type { Source } from './source'
import { buildTable } from './table'
import { checkEncoding, fromUtf8, toUtf8 } from './text'

function checkOptions({ decimal, header, delimiter, encoding }: TableOptions): void {
  if (decimal !== undefined) checkChoice('decimal', decimal, ['.', ','])
  if (header !== undefined) checkNumber('header', header, { integer: true, min: 0 })
  if (encoding !== undefined) checkEncoding(encoding)
  if (delimiter !== undefined && !/^[^"\r\n]{1,100}$/.test(delimiter)) {
    throw new InputError('delimiter cannot be empty, a quote or a line end.')
  }
}

/** A file's cells or, from a sparse format, its table. */
export async function openFile(
  file: Bytes,
  options: TableOptions,
  escaper = '"',
): Promise<Source | Table> {
  checkOptions(options)
  const bytes = await decompress(file)
  const signature = await firstBytes(bytes, 4096)
  const binary = binaryFormatOf(signature)
  if (binary) {
    const all = await allBytes(binary, bytes)
    if (binary === 'xlsx') return (await import('./formats/xlsx')).xlsxSource(all, options)
    return (await import('./formats/parquet')).parquetSource(all)
  }
  const text = toUtf8(bytes, signature, options.encoding)
  const start = await firstBytes(text, STRETCH)
  const opening = fromUtf8(start)
  switch (textFormatOf(opening)) {
    case 'csv':
      return gridSource(await csvGrid(text, start, { ...options, escaper }), options)
    case 'json': {
      const { jsonSource } = await import('./formats/json')
      return {
        ...(await jsonSource(fromUtf8(await allBytes('json', text)), options)),
        isDecoded: true,
      }
    }
    case 'svmlight':
      return (await import('./sparse/svmlight')).readSvmlight(text, options)
    case 'matrix-market':
      return (await import('./sparse/matrix-market')).readMatrixMarket(
        text,
        opening.split(/[\r\n]/, 1)[0],
      )
    default:
      return refuseBinary(signature)
  }
}

export async function readBytes(file: Bytes, options: TableOptions): Promise<Table> {
  async function read(escaper: string) {
    const opened = await openFile(file, options, escaper)
    return 'scan' in opened ? buildTable(opened, options) : opened
  }
  return read('"').catch((error) => {
    if (!(error instanceof QuoteError)) throw error
    // R's write.table and MySQL write a quote inside a cell as \".
    return read('\\').catch((other) => {
      throw other instanceof QuoteError && other.line <= error.line ? error : other
    })
  })
}

/** The table in a file. The content tells the format. */
export async function readTable(
  file: Blob | ArrayBuffer | Uint8Array,
  options: TableOptions = {},
): Promise<Table> {
  if (typeof file === 'string') {
    throw new InputError(
      'readTable takes a Blob or bytes. For a path, use readTableFile from @vs/io/node.',
    )
  }
  if (file instanceof Blob) return readBytes(blobBytes(file), options)
  return readBytes(heldBytes([ArrayBuffer.isView(file) ? file : new Uint8Array(file)]), options)
}
