import type { Column, Dataset } from '@vs/core'
import { type Design, denseDesign, type SparseLayout, sparseDesign } from '@vs/design'
import { rescale } from '@vs/kernels'
import { rowsOf } from '../solver/design'
import type { Terms } from './terms'

/** A table is held sparse if its indicators would leave fewer than this share of the cells filled. */
const SPARSE_SHARE = 0.125

/** Where a dense predictor's term comes from: numbers, or the cells of a text column that hold a code. */
interface TermSource {
  readonly values: Float64Array
  readonly code?: number
}

function sourcesOf(terms: Terms, { predictors, rowCount }: Dataset): TermSource[] {
  const sources: TermSource[] = []
  const expanded = (column: Column, state: unknown, term: number) => {
    const values = new Float64Array(rowCount)
    terms.basis?.write(state, [column], term, values)
    return values
  }
  for (let j = 0; j < predictors.length; j++) {
    const column = predictors[j]
    const expansion = terms.expansions.get(j)
    const codes = column.levels && new Map(column.levels.map((level, code) => [level, code]))
    for (let term = terms.starts[j]; term < terms.starts[j + 1]; term++) {
      const code = codes && (codes.get(terms.list[term].level ?? '') ?? -1)
      const values = expansion
        ? expanded(column, expansion.variable.state, term - terms.starts[j])
        : column.values
      sources.push({ values, code })
    }
  }
  return sources
}

/** The dense predictors' terms as compressed columns, followed by the sparse predictors. */
function compress(sources: readonly TermSource[], terms: Terms, { rowCount, sparse }: Dataset) {
  if (sparse && sources.length === 0) return sparse
  const starts = new Int32Array(terms.list.length + 1)
  const runs = sources.filter(
    ({ code }, t) => code === undefined || terms.starts[terms.owners[t]] === t,
  )
  const rows = new Int32Array(runs.length * rowCount + (sparse?.rows.length ?? 0))
  const values = new Float64Array(rows.length)
  let rowsByCode: number[][] = []
  for (const [t, { values: cells, code }] of sources.entries()) {
    let at = starts[t]
    if (code === undefined) {
      values.set(cells, at)
      for (let row = 0; row < rowCount; row++) rows[at++] = row
    } else {
      if (terms.starts[terms.owners[t]] === t) {
        rowsByCode = []
        for (let row = 0; row < rowCount; row++) {
          rowsByCode[cells[row]] ??= []
          rowsByCode[cells[row]].push(row)
        }
      }
      for (const row of rowsByCode[code] ?? []) rows[at++] = row
      values.fill(1, starts[t], at)
    }
    starts[t + 1] = at
  }
  if (sparse) {
    const end = starts[sources.length]
    rows.set(sparse.rows, end)
    values.set(sparse.values, end)
    starts.set(
      sparse.starts.map((start) => end + start),
      sources.length,
    )
  }
  return { starts, rows, values }
}

/** Builds Designs from some of a table's terms. */
export type DesignMaker = (places: Int32Array, isRaw?: boolean) => Design

/**
 * The data may be other rows than the terms were learnt on: a level that they never saw then has no
 * effect. A raw Design is in the user's units, and any other is standardised.
 */
export function designMaker(terms: Terms, data: Dataset): DesignMaker {
  const { rowCount, predictors, sparse } = data
  const sources = sourcesOf(terms, data)
  const filled =
    predictors.filter(({ levels }) => levels).length +
    sources.filter(({ code }) => code === undefined).length
  const compressed =
    (sparse || filled < SPARSE_SHARE * sources.length) && compress(sources, terms, data)
  return (places, isRaw = false) => {
    const centres = new Float64Array(places.length)
    const scales = new Float64Array(places.length).fill(1)
    for (let j = 0; j < places.length && !isRaw; j++) {
      centres[j] = terms.centreOf(places[j])
      scales[j] = terms.scaleOf(places[j])
    }
    if (compressed) {
      const { starts, rows, values } = compressed
      const [firsts, ends] = [0, 1].map((next) => places.map((term) => starts[term + next]))
      const layout: SparseLayout = { rows, values, firsts, ends, centres, scales }
      return sparseDesign(rowCount, layout)
    }
    return denseDesign(rowCount, places.length, (space, j, out, firstRow) => {
      const { values, code } = sources[places[j]]
      if (code === undefined) out.set(rowsOf(values, firstRow, out.length))
      else for (let i = 0; i < out.length; i++) out[i] = values[firstRow + i] === code ? 1 : 0
      rescale(space, out, centres[j], 1 / scales[j])
    })
  }
}
