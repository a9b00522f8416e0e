import { range } from '@vs/core/numeric'
import { FIRST_HINGE, type Product, RAW, RAW_SQUARED } from './factors'
import type { Fit } from './fit'
import { hingeCount } from './hinges'

/** A term that holds a function past these shows that its column's curve winds. */
const SMOOTH_DEPTH = 4

/**
 * The fit's terms with raw values in place of their functions, and the members' squares. These lie
 * close to the fit's span, where no screen can see their worth.
 */
function rawVariants({ terms, regressors, members }: Fit): Product[] {
  const toRaw = (factors: Product) =>
    factors.map(({ column, index }) => ({ column, index: terms.hasRaw(column) ? RAW : index }))
  const squares = members
    .filter((j) => terms.hasRaw(j))
    .map((column) => [{ column, index: RAW_SQUARED }])
  return [...regressors.map(({ term }) => toRaw(term.factors)), ...squares]
}

/** Hinges in the tails of the members whose curves have needed more than the starting functions. */
function tailHinges({ terms, regressors }: Fit): Product[] {
  const winding = regressors.flatMap(({ term: { factors } }) =>
    factors.length === 1 && factors[0].index >= SMOOTH_DEPTH ? factors[0].column : [],
  )
  return [...new Set(winding)]
    .filter((column) => terms.hasRaw(column))
    .flatMap((column) =>
      range(hingeCount(terms.rowCount)).map((k) => [{ column, index: FIRST_HINGE - k }]),
    )
}

/**
 * Where one member's slope winds with another, or changes with its levels: the slope times every
 * function of that other, since the Dictionary stops short of them.
 */
function finerSlopes({ terms, regressors }: Fit): Product[] {
  const pairs = new Map<string, [slope: number, other: number]>()
  for (const { factors } of regressors.map(({ term }) => term)) {
    if (factors.length !== 2) continue
    for (const [slope, other] of [factors, factors.toReversed()]) {
      const winds = other.index >= SMOOTH_DEPTH
      if (winds && slope.index <= 0)
        pairs.set(`${slope.column} ${other.column}`, [slope.column, other.column])
    }
  }
  return [...pairs.values()].flatMap(([slope, column]) => {
    const indices = terms.hasRaw(slope) ? [0, RAW] : [0]
    return range(terms.bases[column].functions.length).flatMap((index) =>
      indices.map((own) => [
        { column: slope, index: own },
        { column, index },
      ]),
    )
  })
}

/** The products that the terms of a fit suggest, and that its Dictionary lacks. */
export const variantsOf = (fit: Fit): Product[] => [
  ...rawVariants(fit),
  ...tailHinges(fit),
  ...finerSlopes(fit),
]
