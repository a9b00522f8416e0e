import { type Basis, type Column, checkOptionNames, createSpec } from '@vs/core'
import { clamp, extremesOf, meanOf, range } from '@vs/core/numeric'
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
    write({ factors }, columns, term, out) {
      const values = new Float64Array(out.fill(1).length)
      let rest = term
      for (const [j, { isText, state, terms }] of factors.entries()) {
        const own = rest % terms.length
        const [mean, least, most] = terms[own]
        basisAt(j, isText).write(state, [columns[j]], own, values)
        for (let row = 0; row < out.length; row++)
          out[row] *= clamp(values[row], least, most) - mean
        rest = Math.floor(rest / terms.length)
      }
    },
  }
}
