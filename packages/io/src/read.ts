import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import { InputError, type Table, toColumn } from '@vs/core'
import type { ReadOptions } from './options'

/** The table in a file's bytes. */
export async function readTable(
  source: Blob | Uint8Array,
  options: ReadOptions = {},
): Promise<Table> {
  const bytes = source instanceof Blob ? new Uint8Array(await source.arrayBuffer()) : source
  const { default: Papa } = await import('papaparse')
  const text = legacyHookDecode(bytes, options.encoding)
  const [names, ...rows] = Papa.parse<string[]>(text, { skipEmptyLines: 'greedy' }).data
  if (rows.length === 0) throw new InputError('The file has no data rows.')
  const columns = names.map((name, j) => {
    const cells = rows.map((row) => (['', 'NA'].includes(row[j]) ? null : row[j]))
    const isText =
      options.categorical?.includes(name) ||
      cells.every((cell) => cell === null || Number.isNaN(Number(cell)))
    return toColumn(
      name,
      isText
        ? cells
        : cells.map((cell) => cell && (Number.isNaN(Number(cell)) ? cell : Number(cell))),
    )
  })
  return { rowCount: rows.length, columns, warnings: [] }
}
