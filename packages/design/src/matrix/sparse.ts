import type { Matrix } from '@vs/kernels'
import type { Design, Scanner } from './design'
import { SparseSubset } from './sparse-subset'

/**
 * Columns that point into compressed storage. Column j has (value − centre)/scale in the rows of
 * the entries from `firsts[j]` up to `ends[j]`, and 0 elsewhere, so only a full one has a centre.
 */
export interface SparseLayout {
  readonly rows: Int32Array
  readonly values: Float64Array
  readonly firsts: Int32Array
  readonly ends: Int32Array
  readonly centres: Float64Array
  readonly scales: Float64Array
}

function correlate(layout: SparseLayout, j: number, r: Float64Array): number {
  const { rows, values } = layout
  const centre = layout.centres[j]
  const end = layout.ends[j]
  let sum = 0
  for (let entry = layout.firsts[j]; entry < end; entry++)
    sum += (values[entry] - centre) * r[rows[entry]]
  return sum / layout.scales[j]
}

/** Its bounds are exact: a sparse column costs no more to read than a sketch of it would. */
function sparseScanner(layout: SparseLayout): Scanner {
  const { values, firsts, ends, centres, scales } = layout
  const lengths = scales.map((scale, j) => {
    let squares = 0
    for (let entry = firsts[j]; entry < ends[j]; entry++)
      squares += (values[entry] - centres[j]) ** 2
    return Math.sqrt(squares) / scale
  })
  let residuals: Matrix
  return {
    lengths,
    watch(given) {
      residuals = given
    },
    bound(list, count, out) {
      const all = Array.from({ length: residuals.columns }, (_, m) => residuals.column(m))
      for (let i = 0; i < count; i++) {
        const j = list[i]
        let squares = 0
        for (let m = 0; m < all.length; m++) squares += correlate(layout, j, all[m]) ** 2
        out[j] = Math.sqrt(squares) / lengths[j]
      }
    },
    correlate(j, out) {
      for (let m = 0; m < residuals.columns; m++) out[m] = correlate(layout, j, residuals.column(m))
    },
  }
}

/** A Design that is never written out: every operation costs only the entries that it touches. */
export function sparseDesign(rowCount: number, layout: SparseLayout): Design {
  const { rows, values, firsts, ends, centres, scales } = layout
  const entries = ends.reduce((total, end, j) => total + end - firsts[j], 0)
  const room = (slots: number) => Math.min(entries, slots * rowCount)
  return {
    rows: rowCount,
    columns: firsts.length,
    entries,
    read(_, j, out, firstRow) {
      out.fill(0)
      for (let entry = firsts[j]; entry < ends[j]; entry++) {
        const place = rows[entry] - firstRow
        if (place >= 0 && place < out.length) out[place] = (values[entry] - centres[j]) / scales[j]
      }
    },
    subset: (space, slots, weighting) =>
      new SparseSubset(space, layout, slots, room(slots), weighting),
    subsetCapacity: (slots) => SparseSubset.capacity(rowCount, slots, room(slots)),
    scanner: () => sparseScanner(layout),
    scannerCapacity: () => 0,
  }
}
