import { readFile } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { InputError, type Table } from '@vs/core'
import type { ReadOptions } from './options'
import { readTable } from './read'

/** The table in a file, or on standard input if the path is "-". */
export async function readTableFile(path: string, options: ReadOptions = {}): Promise<Table> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error) => {
    throw new InputError(`Cannot read ${path}: ${error.message}`)
  })
  return readTable(bytes, options)
}
