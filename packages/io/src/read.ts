import { checkChoice, checkNumber, InputError, type Table } from '@vs/core'
import { decompress, formatOf, SIGNATURE_LENGTH } from './bytes'
import { gridSource } from './grid'
import { checkBytes } from './limits'
import type { ReadOptions } from './options'
import type { Source } from './source'
import { buildTable } from './table'

/** Also below a comment or a code fence, so that the error is about JSON. */
const STARTS_AS_JSON = /^\s*((\/\/|```).*\r?\n\s*)?(\{\s*["}]|\[\s*[[\]{])/

/** Text has next to no control characters; xls, SPSS and the like start with many. */
const looksBinary = (text: string) =>
  (text.slice(0, 200).match(/[^\P{Cc}\s]/gu)?.length ?? 0) > text.slice(0, 200).length / 8

async function openText(text: string, options: ReadOptions): Promise<Source> {
  if (looksBinary(text)) {
    throw new InputError(
      'The file is not CSV, TSV, xlsx, JSON or Parquet. Save it as one of those or, if it is UTF-16 without a byte-order mark, give --encoding utf-16le.',
    )
  }
  if (STARTS_AS_JSON.test(text)) {
    checkBytes('json', text.length)
    return (await import('./formats/json')).jsonSource(text, options)
  }
  const { csvGrid } = await import('./formats/csv')
  return gridSource(csvGrid(text, options.delimiter), options)
}

/** Apart from `readLoaded`, so that a text file's bytes can be freed while its cells are read. */
async function open(load: () => Promise<Uint8Array>, options: ReadOptions) {
  const bytes = await decompress(await load())
  const format = formatOf(bytes)
  checkBytes(format, bytes.length)
  if (format === 'xlsx')
    return { source: await (await import('./formats/xlsx')).xlsxSource(bytes, options) }
  if (format === 'parquet')
    return { source: await (await import('./formats/parquet')).parquetSource(bytes) }
  const { decodeText, flagUndecoded } = await import('./text')
  return {
    source: await openText(decodeText(bytes, options.encoding), options),
    check: flagUndecoded,
  }
}

function checkOptions({ decimal, header, delimiter }: ReadOptions): void {
  if (decimal !== undefined) checkChoice('decimal', decimal, ['.', ','])
  if (header !== undefined) checkNumber('header', header, { integer: true, min: 0 })
  if (delimiter !== undefined && !/^[^"\r\n]+$/.test(delimiter)) {
    throw new InputError('delimiter cannot be empty, a quote or a line end.')
  }
}

export async function readLoaded(
  load: () => Promise<Uint8Array>,
  options: ReadOptions,
): Promise<Table> {
  checkOptions(options)
  const { source, check } = await open(load, options)
  const table = await buildTable(source, options)
  return check?.(table) ?? table
}

async function loadBlob(blob: Blob): Promise<Uint8Array> {
  const start = new Uint8Array(await blob.slice(0, SIGNATURE_LENGTH).arrayBuffer())
  checkBytes(formatOf(start), blob.size)
  return new Uint8Array(await blob.arrayBuffer())
}

/** The table in a CSV, TSV, xlsx, JSON or Parquet file. The content tells the format. */
export function readTable(
  file: Blob | ArrayBuffer | Uint8Array,
  options: ReadOptions = {},
): Promise<Table> {
  return readLoaded(async () => {
    if (file instanceof Blob) return loadBlob(file)
    if (typeof file === 'string')
      throw new InputError(
        'readTable takes a Blob or bytes. For a path, use readTableFile from @vs/io/node.',
      )
    return ArrayBuffer.isView(file) ? file : new Uint8Array(file)
  }, options)
}
