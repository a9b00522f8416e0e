import type { Warning } from '@vs/core'
import { countOf, listNames } from '@vs/core/text'

/** One column's odd cells of one kind. */
interface Oddity {
  /** From 1. */
  readonly firstRow: number
  count: number
  readonly details: Set<string>
}

/** An identifier given as a predictor has an unseen level in every row. */
const MOST_DETAILS = 1000

const inRows = ({ firstRow, count }: Oddity) =>
  count === 1 ? `in row ${firstRow}` : `in ${count} rows`

/** What is odd about new rows, which may come in several parts. */
export class Remarks {
  private readonly byKind = {
    filled: new Map<string, Oddity>(),
    unseen: new Map<string, Oddity>(),
    outside: new Map<string, Oddity>(),
  }
  private rowsBefore = 0
  private outsideCount = 0
  private readonly outsideRows = new Set<number>()

  /** @param rows In the present part, from 0. */
  note(
    kind: keyof Remarks['byKind'],
    name: string,
    rows: Int32Array,
    details: readonly string[] = [],
  ): void {
    if (rows.length === 0) return
    const firstRow = this.rowsBefore + rows[0] + 1
    const oddity = this.byKind[kind].get(name) ?? { firstRow, count: 0, details: new Set() }
    this.byKind[kind].set(name, oddity)
    oddity.count += rows.length
    for (const detail of details) if (oddity.details.size < MOST_DETAILS) oddity.details.add(detail)
    if (kind === 'outside') for (const row of rows) this.outsideRows.add(this.rowsBefore + row)
  }

  /** Ends a part. Returns its rows outside the training data, counted from 0 over all the parts. */
  endPart(rowCount: number): number[] {
    const outside = [...this.outsideRows].sort((a, b) => a - b)
    this.outsideRows.clear()
    this.outsideCount += outside.length
    this.rowsBefore += rowCount
    return outside
  }

  get warnings(): Warning[] {
    const { filled, unseen, outside } = this.byKind
    const say = (code: string, lead: string, items: string[]) =>
      items.length > 0 ? [{ code, message: `${lead}: ${listNames(items, 5)}.` }] : []
    return [
      ...say(
        'cells-filled',
        'Missing cells make these predictions less sure',
        [...filled].map(([name, odd]) => `${name} ${inRows(odd)}`),
      ),
      ...say(
        'unseen-level',
        'Levels that the model has not seen get the average effect',
        [...unseen].map(
          ([name, odd]) => `${name} = ${listNames([...odd.details], 3)} ${inRows(odd)}`,
        ),
      ),
      ...say(
        'outside-training',
        `${countOf(this.outsideCount, 'row lies', 'rows lie')} outside the training data, where the model is untested`,
        [...outside].map(([name, odd]) => `${name} ${inRows(odd)} (${[...odd.details]})`),
      ),
    ]
  }
}
