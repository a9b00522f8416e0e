import { type Dataset, InputError, takeRows, type Warning } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { countOf } from '@vs/core/text'
import { findCopies, type Prepared, sampleWarnings } from '@vs/design'

const FEWEST_ROWS = 10
/** Counts are written out as rows, up to about this many. */
const MOST_COUNTED = 500_000

/** Each row as often as its count says. Counts that add up to too many are scaled down. */
function writeOut(data: Dataset, counts: Float64Array, warnings: Warning[]): Dataset {
  const scale = Math.min(1, Math.max(MOST_COUNTED, data.rowCount) / sum(counts))
  const rows = range(data.rowCount).flatMap((row) =>
    Array(Math.round(scale * counts[row])).fill(row),
  )
  if (scale < 1) {
    const message = `The counts were scaled down to ${countOf(rows.length, 'row')} in all, so the smallest effects may be missed.`
    warnings.push({ code: 'counts-scaled', message })
  }
  return takeRows({ ...data, weights: undefined, weightKind: undefined }, rows)
}

/** A copy of a row that could not recur by chance would count as fresh evidence for every column. */
function withoutCopies(data: Dataset, warnings: Warning[]): Dataset {
  const copies = findCopies(data)
  const rows =
    copies && range(data.rowCount).filter((row) => copies[row] < 0 || copies[row] === row)
  if (!rows || rows.length === data.rowCount) return data
  const message = `Left out as exact copies of earlier rows: ${countOf(data.rowCount - rows.length, 'row')}.`
  warnings.push({ code: 'repeated-rows', message })
  return takeRows(data, rows)
}

/** Whether the weights are counts of independent rows: declared so, or taken so by `prepare`. */
function areCounts({ data: { weights, weightKind }, sample }: Prepared): boolean {
  if (!weights?.every(Number.isInteger) || weightKind === 'sampling') return false
  return weightKind === 'counts' || sample.size > weights.length
}

/** The rows as the tests count them. Any weights that are left are sampling weights. */
export function evidenceRows(prepared: Prepared, warnings: Warning[]): Dataset {
  const { weights, weightKind, ...unweighted } = prepared.data
  let rows: Dataset = unweighted
  if (weights && areCounts(prepared)) rows = writeOut(prepared.data, weights, warnings)
  else if (weights?.some((weight) => weight !== weights[0])) {
    warnings.push(...sampleWarnings(prepared))
    rows = prepared.data
  }
  const data = withoutCopies(rows, warnings)
  if (data.rowCount >= FEWEST_ROWS) return data
  throw new InputError(
    `Too few rows: blocks needs ${FEWEST_ROWS} with a response, and there are ${data.rowCount}.`,
  )
}
