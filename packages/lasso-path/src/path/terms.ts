import type { Column } from '@vs/core'
import { rescale, type Vector, type Workspace } from '@vs/kernels'
import { rowsOf } from '../solver/design'
import type { WeightedMoments } from './moments'
import type { PathOptions } from './options'

/** Columns whose signatures are this close are compared cell by cell. */
const CLOSE_SIGNATURES = 1e-8

/** What a coefficient multiplies: a numeric predictor, or the indicator of one level. */
export interface Term {
  readonly predictor: string
  readonly level?: string
  /** Times its coefficient, this is its part in the deviation of the predictor's effect. */
  readonly spread: number
}

export const termName = ({ predictor, level }: Term) =>
  level === undefined ? predictor : `${predictor} = ${level}`

/** The signatures that are close to another, and 0, which marks a column for a closer look. */
function findClose(signatures: Float64Array): Set<number> {
  const sorted = signatures.toSorted()
  const close = new Set([0])
  for (let i = 1; i < sorted.length; i++) {
    if (sorted[i] - sorted[i - 1] < CLOSE_SIGNATURES) close.add(sorted[i - 1]).add(sorted[i])
  }
  return close
}

/** A table's predictors as terms, each of which makes a column (value − centre) / scale. */
export class Terms {
  readonly terms: Term[] = []
  /** Predictor j has the terms from `starts[j]` up to `starts[j + 1]`. */
  readonly starts: Int32Array
  /** By term. */
  readonly centres: Float64Array
  readonly scales: Float64Array
  /** The predictors that may be constant or copies of others. */
  readonly suspects: Column[]
  private readonly sources: Float64Array[] = []
  /** The level whose indicator each term is, or −1. */
  private readonly codes: Int32Array

  constructor(
    predictors: readonly Column[],
    moments: WeightedMoments,
    private readonly options: PathOptions,
  ) {
    const most = predictors.reduce((sum, { levels }) => sum + (levels?.length ?? 1), 0)
    const signatures = new Float64Array(predictors.length)
    this.starts = new Int32Array(predictors.length + 1)
    this.centres = new Float64Array(most)
    this.scales = new Float64Array(most)
    this.codes = new Int32Array(most)
    for (let j = 0; j < predictors.length; j++) {
      const column = predictors[j]
      const { mean, deviation, signature } = moments.measure(column)
      if (column.levels) this.addLevels(column, moments.shares(column))
      else this.add({ predictor: column.name, spread: deviation }, column, -1, mean)
      if (!column.levels || column.levels.length <= 2) signatures[j] = signature
      this.starts[j + 1] = this.terms.length
    }
    const close = findClose(signatures)
    this.suspects = predictors.filter((_, j) => close.has(signatures[j]))
  }

  read(space: Workspace, term: number, out: Vector, firstRow: number): void {
    const values = this.sources[term]
    const code = this.codes[term]
    if (code < 0) out.set(rowsOf(values, firstRow, out.length))
    else for (let i = 0; i < out.length; i++) out[i] = values[firstRow + i] === code ? 1 : 0
    rescale(space, out, this.centres[term], 1 / this.scales[term])
  }

  private add(term: Term, { values }: Column, code: number, mean: number): void {
    const place = this.terms.push(term) - 1
    this.sources.push(values)
    this.codes[place] = code
    this.centres[place] = this.options.intercept === false ? 0 : mean
    this.scales[place] = this.options.standardize === false ? 1 : term.spread
  }

  /**
   * Two levels make one 0/1 column. More get an indicator each, over the root of its share: the
   * length of their coefficients is then the deviation of the effect, whatever the levels are called.
   */
  private addLevels(column: Column, shares: Float64Array): void {
    const codes = [...shares.keys()].filter((code) => shares[code] > 0)
    const isPair = codes.length === 2 && this.options.intercept !== false
    for (const code of codes.slice(isPair ? 1 : 0)) {
      const spread = Math.sqrt(shares[code] * (isPair ? shares[codes[0]] : 1))
      this.add({ predictor: column.name, level: column.levels?.[code], spread }, column, code, 0)
    }
  }
}
