import { InputError } from '@vs/core'
import { sum } from '@vs/core/numeric'
import {
  type ColumnData,
  type FileMetaData,
  type ParquetReadOptions,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaTree,
} from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { cellText } from '../cells'
import type { CellSink, Source } from '../source'
import { dictionaryFlags } from './arrow-schema'
import type { Fields } from './records'

type Cells = Pick<ColumnData, 'columnData' | 'rowStart'>

function refuse(error: Error): never {
  throw new InputError(`The Parquet file cannot be read (${error.message}).`)
}

const isStruct = ({ element, children }: SchemaTree) =>
  children.length > 0 &&
  !element.converted_type &&
  !element.logical_type &&
  element.repetition_type !== 'REPEATED'

/** The fields that are columns: a struct's own, and any other as it is. */
const leavesOf = (field: SchemaTree): SchemaTree[] =>
  isStruct(field) ? field.children.flatMap(leavesOf) : [field]

/** The categoricals of pandas and Polars and the factors of R, which only Arrow's schema tells from text. */
function dictionaryColumns(
  { key_value_metadata = [] }: FileMetaData,
  fields: readonly SchemaTree[],
): string[] {
  const schema = key_value_metadata.find(({ key }) => key === 'ARROW:schema')?.value
  const flags = schema ? dictionaryFlags(schema, fields.length) : []
  return fields.filter((_, j) => flags[j]).map(({ element }) => cellText(element.name))
}

function pour({ columnData, rowStart }: Cells, keys: readonly string[], sink: CellSink): void {
  for (let i = 0; i < columnData.length; i++) {
    let cell = columnData[i]
    for (const key of keys) cell = (cell as Fields | undefined)?.[key]
    const isSmallInteger = typeof cell === 'bigint' && Number.isSafeInteger(Number(cell))
    sink.add(isSmallInteger ? Number(cell) : cell, rowStart + i)
  }
}

async function open(bytes: Uint8Array) {
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number) => bytes.slice(start, end).buffer as ArrayBuffer,
  }
  // Geometries are no variables, and the search for them never ends in some damaged files.
  const metadata = await parquetMetadataAsync(file, { geoparquet: false })
  const sizes = metadata.row_groups.map((group) => Number(group.num_rows))
  if (!sizes.every((size) => size >= 0) || sum(sizes) !== Number(metadata.num_rows)) {
    throw new Error('its counts of rows do not agree')
  }
  const fields = parquetSchema(metadata).children
  if (new Set(fields.map(({ element }) => element.name)).size < fields.length) {
    throw new Error('two columns have the same name')
  }
  const paths = fields.flatMap(leavesOf).map(({ path }) => path)
  const isFlat = fields.every(({ children }) => children.length === 0)
  return { file, metadata, paths, isFlat, labelColumns: dictionaryColumns(metadata, fields) }
}

export async function parquetSource(bytes: Uint8Array): Promise<Source> {
  const { file, metadata, paths, isFlat, labelColumns } = await open(bytes).catch(refuse)
  const rowCount = Number(metadata.num_rows)
  return {
    names: paths.map((path) => cellText(path.join('.'))),
    labelColumns,
    sample: [],
    warnings: [],
    countRows: () => rowCount,
    async scan(sinks) {
      const byField = new Map<string, [keys: string[], sink: CellSink][]>()
      for (const [j, [field, ...keys]] of paths.entries()) {
        const sink = sinks[j]
        if (sink) byField.set(field, [...(byField.get(field) ?? []), [keys, sink]])
      }
      function take(field: string, cells: Cells): void {
        for (const [keys, sink] of byField.get(field) ?? []) pour(cells, keys, sink)
      }
      // Putting nested fields together takes time quadratic in the columns, and pages need none.
      const listener: Partial<ParquetReadOptions> = isFlat
        ? { onPage: (page) => take(page.pathInSchema[0], page) }
        : { onChunk: (chunk) => take(chunk.columnName, chunk) }
      const columns = sinks.every(Boolean) ? undefined : [...byField.keys()]
      // One group of rows at a time, so that no more is held decoded.
      let rowStart = 0
      for (const group of metadata.row_groups) {
        const rowEnd = rowStart + Number(group.num_rows)
        await parquetRead({
          file,
          metadata,
          compressors,
          columns,
          rowStart,
          rowEnd,
          ...listener,
        }).catch(refuse)
        rowStart = rowEnd
      }
      return { rowCount }
    },
  }
}
