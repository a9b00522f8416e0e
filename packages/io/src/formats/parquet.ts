import { InputError } from '@vs/core'
import { type ColumnData, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { cellText } from '../cells'
import type { Source } from '../source'

function refuse(error: Error): never {
  throw new InputError(`The Parquet file cannot be read (${error.message}).`)
}

export async function parquetSource(bytes: Uint8Array): Promise<Source> {
  const file = {
    byteLength: bytes.length,
    // A copy, by the constructor: `slice` on a Node Buffer would share the whole file.
    slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
  }
  const metadata = await parquetMetadataAsync(file).catch(refuse)
  const fields = parquetSchema(metadata).children.map(({ element }) => element)
  const positions = new Map(fields.map(({ name }, j) => [name, j]))
  const rowCount = Number(metadata.num_rows)
  return {
    names: fields.map(({ name }) => cellText(name)),
    capacity: rowCount,
    sample: [fields.map(({ type }) => (type === 'BYTE_ARRAY' || type === 'BOOLEAN' ? 'text' : 0))],
    warnings: [],
    async scan(sinks) {
      const columns = fields.filter((_, j) => sinks[j]).map(({ name }) => name)
      const onChunk = ({ columnName, columnData, rowStart }: ColumnData) => {
        const sink = sinks[positions.get(columnName) as number]
        for (let i = 0; i < columnData.length; i++) {
          const cell = columnData[i]
          const isSmallInteger = typeof cell === 'bigint' && Number.isSafeInteger(Number(cell))
          sink?.add(isSmallInteger ? Number(cell) : cell, rowStart + i)
        }
      }
      // One group of rows at a time, so that only one is ever held decoded.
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
          onChunk,
        }).catch(refuse)
        rowStart = rowEnd
      }
      return { rowCount }
    },
  }
}
