import { InputError } from '@vs/core'
import {
  type ColumnData,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type RowGroup,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { cellText } from '../cells'
import type { CellSink, Source } from '../source'

/** The library's time is quadratic in the columns that it sees, so it is shown this many at once. */
const BATCH = 256

function refuse(error: Error): never {
  throw new InputError(`The Parquet file cannot be read (${error.message}).`)
}

const elementsOf = ({ element, children }: SchemaTree): SchemaElement[] => [
  element,
  ...children.flatMap(elementsOf),
]

/** The metadata of a file that held only these fields and this group of rows. */
function narrow(
  metadata: FileMetaData,
  group: RowGroup,
  fields: readonly SchemaTree[],
): FileMetaData {
  const names = new Set<string | undefined>(fields.map(({ element }) => element.name))
  const columns = group.columns.filter(({ meta_data }) => names.has(meta_data?.path_in_schema[0]))
  return {
    ...metadata,
    schema: [{ ...metadata.schema[0], num_children: fields.length }, ...fields.flatMap(elementsOf)],
    num_rows: group.num_rows,
    row_groups: [{ ...group, columns }],
  }
}

function pour({ columnData, rowStart }: ColumnData, groupStart: number, sink?: CellSink): void {
  for (let i = 0; i < columnData.length; i++) {
    const cell = columnData[i]
    const isSmallInteger = typeof cell === 'bigint' && Number.isSafeInteger(Number(cell))
    sink?.add(isSmallInteger ? Number(cell) : cell, groupStart + rowStart + i)
  }
}

export async function parquetSource(bytes: Uint8Array): Promise<Source> {
  const file = {
    byteLength: bytes.length,
    // A copy, by the constructor: `slice` on a Node Buffer would share the whole file.
    slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
  }
  const metadata = await parquetMetadataAsync(file).catch(refuse)
  const fields = parquetSchema(metadata).children
  const positions = new Map(fields.map(({ element }, j) => [element.name, j]))
  if (positions.size < fields.length) refuse(new Error('two columns have the same name'))
  return {
    names: fields.map(({ element }) => cellText(element.name)),
    countRows: () => Number(metadata.num_rows),
    sample: [],
    warnings: [],
    async scan(sinks) {
      const wanted = fields.filter((_, j) => sinks[j])
      let rowCount = 0
      const onChunk = (chunk: ColumnData) =>
        pour(chunk, rowCount, sinks[positions.get(chunk.columnName) as number])
      for (const group of metadata.row_groups) {
        for (let j = 0; j < wanted.length; j += BATCH) {
          const part = narrow(metadata, group, wanted.slice(j, j + BATCH))
          await parquetRead({ file, metadata: part, compressors, onChunk }).catch(refuse)
        }
        rowCount += Number(group.num_rows)
      }
      return { rowCount }
    },
  }
}
