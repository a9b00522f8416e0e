import { type Basis, type Column, checkOptionNames, createSpec } from '@vs/core'
import { clamp, extremesOf, meanOf, range, sum } from '@vs/core/numeric'
import { levels } from './levels'
import { linear } from './simple'

interface Factor {
  readonly isText: boolean
  readonly state: unknown
  /** For each of its terms: the mean, and the least and greatest value. */
  readonly terms: readonly (readonly [mean: number, least: number, most: number])[]
}

export interface ProductState {
  readonly factors: readonly Factor[]
}

/**
 * Every product of one term of each column: by default its line or its levels, or else the terms of
 * the Basis at its place in `of`. A factor is centred, so that offsets do not matter, and held within
 * its training range, so that a product cannot explode.
 */
export function product(options: { readonly of?: readonly Basis[] } = {}): Basis<ProductState> {
  checkOptionNames('product', options, ['of'])
  const basisAt = (j: number, isText: boolean): Basis =>
    options.of?.[j] ?? (isText ? levels() : linear())
  function learnFactor(column: Column, j: number, weights?: Float64Array): Factor {
    const isText = column.levels !== undefined
    const basis = basisAt(j, isText)
    const state = basis.learn([column], weights)
    const values = new Float64Array(column.values.length)
    const terms = range(basis.names(state, [column.name]).length).map((term) => {
      basis.write(state, [column], term, values)
      return [meanOf(values, weights), ...extremesOf(values)] as const
    })
    return { isText, state, terms }
  }
  /** Multiplies `out` by one term of each factor from `first` on. */
  function multiplyBy(
    { factors }: ProductState,
    columns: readonly Column[],
    first: number,
    term: number,
    out: Float64Array,
  ): Float64Array {
    const values = new Float64Array(out.length)
    let rest = term
    for (let j = first; j < factors.length; j++) {
      const { isText, state, terms } = factors[j]
      const own = rest % terms.length
      const [mean, least, most] = terms[own]
      basisAt(j, isText).write(state, [columns[j]], own, values)
      for (let row = 0; row < out.length; row++) out[row] *= clamp(values[row], least, most) - mean
      rest = Math.floor(rest / terms.length)
    }
    return out
  }
  /** A combination of the first factor's terms. Levels need one pass, however many they are. */
  function combineFirst(
    { factors: [factor] }: ProductState,
    columns: readonly Column[],
    coefficients: readonly number[],
  ): Float64Array {
    const { isText, state, terms } = factor
    const [basis, out] = [basisAt(0, isText), new Float64Array(columns[0].values.length)]
    if (isText && basis.combine) {
      out.fill(-sum(terms.map(([mean], term) => mean * coefficients[term])))
      basis.combine(state, [columns[0]], coefficients, out)
      return out
    }
    for (const [term, coefficient] of coefficients.entries()) {
      const ones = new Float64Array(out.length).fill(1)
      const values = multiplyBy({ factors: [factor] }, columns, 0, term, ones)
      for (let row = 0; row < out.length; row++) out[row] += coefficient * values[row]
    }
    return out
  }
  return {
    spec: createSpec('product', options),
    learn: (columns, weights) => ({
      factors: columns.map((column, j) => learnFactor(column, j, weights)),
    }),
    names: ({ factors }, sources) =>
      factors
        .map(({ isText, state }, j) => basisAt(j, isText).names(state, [sources[j]]))
        .reduce((earlier, names) =>
          names.flatMap((name) => earlier.map((left) => `${left} × ${name}`)),
        ),
    write(state, columns, term, out) {
      multiplyBy(state, columns, 0, term, out.fill(1))
    },
    combine(state, columns, coefficients, out) {
      const width = state.factors[0].terms.length
      for (let start = 0; start < coefficients.length; start += width) {
        const first = combineFirst(state, columns, coefficients.slice(start, start + width))
        multiplyBy(state, columns, 1, start / width, first)
        for (let row = 0; row < out.length; row++) out[row] += first[row]
      }
    },
  }
}
