import { inner, range } from '@vs/core/numeric'
import { dot } from '@vs/kernels'
import { widthOf } from './basis'
import { Dictionary } from './dictionary'
import { COLLINEAR, Fit } from './fit'
import type { Response } from './responses'
import type { Screen } from './screen'
import { hingeCount } from './tails'
import { FIRST_HINGE, type Product, RAW, RAW_SQUARED, type Term, type Terms } from './terms'

/** Each member starts with this many functions and its raw values, or fewer if rows are scarce. */
const STARTING_DEPTH = 4
const ROWS_PER_STARTING_TERM = 5
const ROWS_PER_TERM = 4
/** A lead is weighed exactly if its rough t² is this share of the threshold. */
const PROMISING = 0.5
const LEADS_PER_ROUND = 32

function startingTerms(terms: Terms, members: readonly number[]): Term[] {
  const affordable = Math.floor(terms.rowCount / (ROWS_PER_STARTING_TERM * members.length))
  const depth = Math.max(1, Math.min(STARTING_DEPTH, affordable))
  const mains = members.flatMap((column) => {
    const indices = range(widthOf(terms.bases[column], depth, 1))
    if (terms.hasRaw(column) && affordable > STARTING_DEPTH) indices.push(RAW)
    return indices.map((index) => [{ column, index }])
  })
  return [[], ...mains].map((factors) => terms.termOf(factors))
}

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
    factors.length === 1 && factors[0].index >= STARTING_DEPTH ? factors[0].column : [],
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
      const winds = other.index >= STARTING_DEPTH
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

/** Forward selection among `offered`, against the present scores, while t² is above `threshold`. */
function chooseTerms(fit: Fit, offered: readonly Term[], threshold: number): Term[] {
  const { terms, space, scores } = fit
  let open = offered.map((term) => {
    const regressor = terms.evaluate(term)
    const products = scores.map((score) => dot(space, regressor.values, score))
    return {
      regressor,
      products,
      floor: COLLINEAR * terms.inner(regressor, regressor),
      ...fit.locate(regressor),
    }
  })
  const unexplained = scores.map(() => terms.rowCount)
  const chosen: Term[] = []
  while (fit.regressors.length + chosen.length < terms.rowCount / ROWS_PER_TERM) {
    open = open.filter(({ remainder, floor }) => remainder > floor)
    const shares = open.map(({ products, remainder }) =>
      Math.max(...products.map((sum, r) => sum ** 2 / remainder / unexplained[r])),
    )
    const largest = Math.max(...shares)
    if (!((fit.freedom - chosen.length) * largest > threshold)) break
    const [best] = open.splice(shares.indexOf(largest), 1)
    chosen.push(best.regressor.term)
    const length = Math.sqrt(best.remainder)
    for (const r of scores.keys()) unexplained[r] -= best.products[r] ** 2 / best.remainder
    for (const other of open) {
      const shared = inner(other.coordinates, best.coordinates)
      const along = (terms.inner(other.regressor, best.regressor) - shared) / length
      other.coordinates.push(along)
      other.remainder -= along ** 2
      for (const r of scores.keys()) other.products[r] -= (along * best.products[r]) / length
    }
  }
  return chosen
}

/**
 * The working fit of a set of columns: a few functions of each, then every single coefficient that
 * stands out. Whatever it left of a member's effect would be credited to the member's neighbours.
 */
export function refinedFit(
  screen: Screen,
  terms: Terms,
  responses: readonly Response[],
  members: readonly number[],
): Fit {
  const fit = new Fit(terms, responses, members)
  fit.extend(startingTerms(terms, members))
  const dictionary = new Dictionary(screen, members)
  const threshold = 2 * Math.log(Math.max(dictionary.size, 2) * responses.length)
  for (let size = 0; size < fit.regressors.length; ) {
    size = fit.regressors.length
    const present = new Set(fit.regressors.map(({ term }) => term))
    const leads = dictionary.leads(fit, PROMISING * threshold).slice(0, LEADS_PER_ROUND)
    const products = [
      ...leads.map(({ factors }) => factors),
      ...rawVariants(fit),
      ...tailHinges(fit),
      ...finerSlopes(fit),
    ]
    const offered = [...new Set(products.map((factors) => terms.termOf(factors)))]
      .filter((term) => !present.has(term))
      .slice(0, 2 * terms.largestBlock)
    const chosen = terms.space.scoped(() => chooseTerms(fit, offered, threshold))
    if (chosen.length > 0) fit.extend(chosen)
  }
  return fit
}
