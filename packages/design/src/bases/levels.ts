import { type Basis, type Column, checkOptionNames, createSpec } from '@vs/core'
import { range, sum } from '@vs/core/numeric'

/** The levels that have a term. A method may write this itself, to keep just the levels that it uses. */
export interface LevelsState {
  /** Positions among the Source's levels. */
  readonly codes: readonly number[]
  readonly labels: readonly string[]
  /** Each one's share of the training rows. A row of an unseen level gets these, and so the mean effect. */
  readonly shares: readonly number[]
}

export function levelShares({ values, levels = [] }: Column, weights?: Float64Array): Float64Array {
  const totals = new Float64Array(levels.length)
  for (let row = 0; row < values.length; row++) totals[values[row]] += weights?.[row] ?? 1
  const total = sum(totals)
  return totals.map((each) => each / total)
}

/** An indicator for each level. Unless `baseline` is false, the commonest has none. */
export function levels(options: { readonly baseline?: boolean } = {}): Basis<LevelsState> {
  checkOptionNames('levels', options, ['baseline'])
  return {
    spec: createSpec('levels', options),
    learn([column], weights) {
      const shares = levelShares(column, weights)
      const commonest = shares.reduce(
        (best, share, code) => (share > shares[best] + 1e-12 ? code : best),
        0,
      )
      const codes = range(shares.length).filter(
        (code) => options.baseline === false || code !== commonest,
      )
      return {
        codes,
        labels: codes.map((code) => column.levels?.[code] ?? ''),
        shares: codes.map((code) => shares[code]),
      }
    },
    names: ({ labels }, [name]) => labels.map((label) => `${name}=${label}`),
    write({ codes, shares }, [{ values }], term, out) {
      const [code, share] = [codes[term], shares[term]]
      for (let row = 0; row < out.length; row++) {
        out[row] = values[row] === code ? 1 : Number.isNaN(values[row]) ? share : 0
      }
    },
    combine({ codes, shares }, [{ values, levels = [] }], coefficients, out) {
      const effects = new Float64Array(levels.length)
      for (const [term, code] of codes.entries()) effects[code] = coefficients[term]
      const mean = sum(shares.map((share, term) => share * coefficients[term]))
      for (let row = 0; row < out.length; row++) out[row] += effects[values[row]] ?? mean
    },
  }
}
