import { type Basis, type Column, type Dataset, InputError } from '@vs/core'
import { type Expansion, expand, levelShares, writeTerms } from '@vs/design'
import type { WeightedMoments } from './moments'
import type { PathOptions } from './options'

/** Columns whose signatures are this close are compared cell by cell. */
const CLOSE_SIGNATURES = 1e-8

/** What a coefficient multiplies: a numeric predictor, one term of its Basis, or a level's indicator. */
export interface Term {
  readonly predictor: string
  readonly level?: string
  /** The name that a Basis gave it. */
  readonly name?: string
  /** Times its coefficient, this is its part in the deviation of the predictor's effect. */
  readonly spread: number
}

export const termName = ({ predictor, level, name }: Term) =>
  name ?? (level === undefined ? predictor : `${predictor} = ${level}`)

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
  readonly list: Term[] = []
  /** Predictor j has the terms from `starts[j]` up to `starts[j + 1]`. */
  readonly starts: Int32Array
  /** By term: its predictor, and its mean if it is numeric. */
  readonly owners: number[] = []
  readonly means: number[] = []
  /** The dense predictors that may be constant or copies of others. */
  readonly suspects: Column[]
  /** By predictor, for those that the Basis expands. */
  readonly expansions = new Map<number, Expansion>()
  private readonly scales: number[] = []
  private readonly hasIntercept: boolean
  private readonly isStandardised: boolean

  constructor(
    data: Dataset,
    moments: WeightedMoments,
    options: PathOptions,
    readonly basis?: Basis,
  ) {
    const { predictors, predictorNames, sparse } = data
    const signatures = new Float64Array(predictors.length)
    this.hasIntercept = options.intercept !== false
    this.isStandardised = options.standardize !== false
    this.starts = new Int32Array(predictorNames.length + 1)
    for (let j = 0; j < predictors.length; j++) {
      const column = predictors[j]
      const { mean, deviation, signature } = moments.measure(column)
      if (column.levels) this.addLevels(j, column, levelShares(column, data.weights))
      else if (basis && deviation > 0)
        this.addExpansion(j, expand(basis, [column], data.weights), moments)
      else this.add({ predictor: column.name, spread: deviation }, j, mean)
      if (!column.levels || column.levels.length <= 2) signatures[j] = signature
      this.starts[j + 1] = this.list.length
    }
    for (let j = predictors.length; sparse && j < predictorNames.length; j++) {
      const { mean, deviation } = moments.measureSparse(sparse, j - predictors.length)
      const isFull =
        sparse.starts[j - predictors.length + 1] - sparse.starts[j - predictors.length] ===
        data.rowCount
      this.add({ predictor: predictorNames[j], spread: deviation }, j, isFull ? mean : 0)
      this.starts[j + 1] = this.list.length
    }
    const close = findClose(signatures)
    this.suspects = predictors.filter((_, j) => close.has(signatures[j]))
  }

  /** A level or a sparse column is not centred, so that its zeros stay zeros. */
  centreOf(term: number): number {
    return this.hasIntercept ? this.means[term] : 0
  }

  scaleOf(term: number): number {
    return this.scales[term]
  }

  private add(term: Term, owner: number, mean: number): void {
    this.list.push(term)
    this.owners.push(owner)
    this.means.push(mean)
    this.scales.push((this.isStandardised && term.spread) || 1)
  }

  private addExpansion(owner: number, expansion: Expansion, moments: WeightedMoments): void {
    this.expansions.set(owner, expansion)
    const [predictor] = expansion.variable.sources
    if (expansion.names.length === 0)
      throw new InputError(
        `The basis ${expansion.variable.basis.name} makes no term of "${predictor}".`,
      )
    for (const [k, values] of writeTerms([expansion], moments.weights.length).entries()) {
      const name = expansion.names[k]
      const { mean, deviation } = moments.measure({ name, values })
      this.add({ predictor, name, spread: deviation }, owner, mean)
    }
  }

  /**
   * Two levels make one 0/1 column. More get an indicator each, over the root of its share: the
   * length of their coefficients is then the deviation of the effect, whatever the levels are called.
   */
  private addLevels(owner: number, column: Column, shares: Float64Array): void {
    const codes = [...shares.keys()].filter((code) => shares[code] > 0)
    const isPair = codes.length === 2 && this.hasIntercept
    for (const code of codes.slice(isPair ? 1 : 0)) {
      const spread = Math.sqrt(shares[code] * (isPair ? shares[codes[0]] : 1))
      this.add({ predictor: column.name, level: column.levels?.[code], spread }, owner, 0)
    }
  }
}
