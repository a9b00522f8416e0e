import { once } from 'node:events'
import { type Recall, Spool } from '@vs/io/node'
import { harmless } from '../text'
import type { AnyPrediction } from './predict-output'

const MOST_HELD = 2 ** 23

/** Lists with an entry for each hidden group, of which there may be as many as rows. */
const BY_GROUP = ['memberships', 'groupPredictions']

type Path = readonly string[]

/** The lists that have an entry for each row, and where they are. */
function* rowLists(
  value: unknown,
  rowCount: number,
  path: Path = [],
): Generator<[Path, unknown[]]> {
  if (typeof value !== 'object' || value === null) return
  const isByGroup = path.length === 1 && BY_GROUP.includes(path[0])
  if (Array.isArray(value) && value.length === rowCount && !isByGroup) return yield [path, value]
  for (const [key, entry] of Object.entries(value)) yield* rowLists(entry, rowCount, [...path, key])
}

/**
 * The JSON document of a table that is predicted in parts. It goes list by list, while the parts
 * go row by row, so each part of each list is put aside until the end.
 */
export class PredictionDocument {
  private readonly spool = new Spool(MOST_HELD)
  private readonly lists = new Map<string, Recall[]>()
  private last?: AnyPrediction

  async add(prediction: AnyPrediction, rowCount: number): Promise<void> {
    const { outside, warnings: _, ...forecast } = prediction
    await this.keep(['outside'], outside)
    for (const [path, cells] of rowLists(forecast, rowCount)) await this.keep(path, cells)
    this.last = prediction
  }

  /** All else, such as the accuracy and the warnings, is as the last part has it. */
  async print(seconds: number): Promise<void> {
    for await (const piece of this.piecesOf({ ...this.last, seconds }, [])) {
      if (!process.stdout.write(piece)) await once(process.stdout, 'drain')
    }
    process.stdout.write('\n')
    await this.spool.close()
  }

  private async keep(path: Path, cells: readonly unknown[]): Promise<void> {
    const key = JSON.stringify(path)
    const parts = this.lists.get(key) ?? []
    this.lists.set(key, parts)
    if (cells.length === 0) return
    const text = harmless(JSON.stringify(cells).slice(1, -1))
    parts.push(await this.spool.keep(Buffer.from(parts.length > 0 ? `,${text}` : text)))
  }

  private async *piecesOf(value: unknown, path: Path): AsyncGenerator<string | Uint8Array> {
    if (typeof value !== 'object' || value === null) return yield harmless(JSON.stringify(value))
    const isList = Array.isArray(value)
    const parts = this.lists.get(JSON.stringify(path))
    yield isList ? '[' : '{'
    for (const recall of parts ?? []) yield await recall()
    const entries = parts ? [] : Object.entries(value).filter(([, entry]) => entry !== undefined)
    for (const [i, [key, entry]] of entries.entries()) {
      yield (i > 0 ? ',' : '') + (isList ? '' : `${harmless(JSON.stringify(key))}:`)
      yield* this.piecesOf(entry, [...path, key])
    }
    yield isList ? ']' : '}'
  }
}
