import { inner, range, varianceOf } from '@vs/core/numeric'
import { widthOf } from '../problem/basis'
import type { Response } from '../problem/responses'
import type { Screen } from '../screen/screen'
import { Dictionary } from './dictionary'
import type { Product } from './factors'
import { COLLINEAR, Fit } from './fit'
import { settleOrRecall } from './snapshot'
import type { Structure } from './structure'
import type { Term, Terms } from './terms'
import { variantsOf } from './variants'

/** The first members start with this many functions besides their trends, or fewer if rows are scarce. */
const STARTING_DEPTH = 4
export const FIRST_MEMBERS = 8
const ROWS_PER_STARTING_TERM = 8
const ROWS_PER_TERM = 4
/** The t² at which a function joins that a member could not afford from the start. */
const STARTING_THRESHOLD = 5
/** A lead is weighed exactly if its rough t² is this share of the threshold. */
const PROMISING = 0.5
const LEADS_PER_ROUND = 32

/** A class of few rows bears as few terms as a short table does. */
function informativeRows({ terms, responses }: Fit): number {
  const rowsOf = ({ likelihood, values }: Response) =>
    likelihood ? 4 * varianceOf(values) * values.length : values.length
  return Math.min(terms.rowCount, ...responses.map(rowsOf))
}

const firstFunctions = (terms: Terms, column: number, depth: number) =>
  range(widthOf(terms.bases[column], depth, 1)).map((index) => [{ column, index }])

function startingTerms(fit: Fit): Term[] {
  const { terms, members } = fit
  const affordable = informativeRows(fit) / (ROWS_PER_STARTING_TERM * members.length)
  const depth = Math.min(STARTING_DEPTH, Math.floor(affordable) - 1)
  const mains = members.flatMap((column, place) => {
    const isCurved = place < FIRST_MEMBERS && depth > 0
    const functions =
      isCurved || !terms.hasRaw(column) ? firstFunctions(terms, column, isCurved ? depth : 1) : []
    return [terms.trendOf(column), ...functions.map((factors) => terms.termOf(factors))]
  })
  return [...new Set([terms.termOf([]), ...mains])]
}

/** Forward selection among `offered`, against the present scores, while t² is above a term's threshold. */
function chooseTerms(
  fit: Fit,
  offered: readonly Term[],
  thresholdOf: (term: Term) => number,
): Term[] {
  const { terms, scores } = fit
  const regressors = offered.map((term) => terms.algebra.evaluate(term))
  terms.algebra.foresee?.(fit.regressors, regressors)
  const sums = terms.algebra.correlate(regressors, scores)
  let open = regressors.map((regressor, k) => {
    return {
      regressor,
      threshold: thresholdOf(regressor.term),
      products: sums.map((each) => each[k]),
      floor: COLLINEAR * terms.algebra.inner(regressor, regressor),
      ...fit.locate(regressor),
    }
  })
  const unexplained = scores.map(() => terms.rowCount)
  const chosen: Term[] = []
  while (fit.regressors.length + chosen.length < terms.rowCount / ROWS_PER_TERM) {
    open = open.filter(({ remainder, floor }) => remainder > floor)
    const margins = open.map(({ products, remainder, threshold }) => {
      const share = Math.max(...products.map((sum, r) => sum ** 2 / remainder / unexplained[r]))
      return (fit.freedom - chosen.length) * share - threshold
    })
    const largest = Math.max(...margins)
    if (!(largest > 0)) break
    const [best] = open.splice(margins.indexOf(largest), 1)
    chosen.push(best.regressor.term)
    const length = Math.sqrt(best.remainder)
    for (const r of scores.keys()) unexplained[r] -= best.products[r] ** 2 / best.remainder
    for (const other of open) {
      const shared = inner(other.coordinates, best.coordinates)
      const along = (terms.algebra.inner(other.regressor, best.regressor) - shared) / length
      other.coordinates.push(along)
      other.remainder -= along ** 2
      for (const r of scores.keys()) other.products[r] -= (along * best.products[r]) / length
    }
  }
  return chosen
}

/** Adds every single term that stands out, among those that hold a column of `focus`. */
function refine(screen: Screen, fit: Fit, focus: readonly number[]): void {
  const { terms, members, responses } = fit
  const dictionary = new Dictionary(screen, members, focus)
  const threshold = 2 * Math.log(Math.max(dictionary.size, 2) * responses.length)
  const lenient = Math.min(threshold, STARTING_THRESHOLD + 2 * Math.log(responses.length))
  const thresholdOf = ({ factors }: Term) =>
    factors.length === 1 && factors[0].index >= 0 && factors[0].index < STARTING_DEPTH
      ? lenient
      : threshold
  const isInFocus = (factors: Product) => factors.some(({ column }) => focus.includes(column))
  for (;;) {
    const present = new Set(fit.regressors.map(({ term }) => term))
    const leads = dictionary.leads(fit, PROMISING * threshold).slice(0, LEADS_PER_ROUND)
    const products = [
      ...leads.map(({ factors }) => factors),
      ...variantsOf(fit).filter(isInFocus),
      ...focus.flatMap((column) => firstFunctions(terms, column, 2)),
    ]
    const offered = [...new Set(products.map((factors) => terms.termOf(factors)))]
      .filter((term) => !present.has(term))
      .slice(0, 2 * terms.largestBlock)
    const before = fit.regressors.length
    for (let start = 0; start < offered.length; start += terms.algebra.batch) {
      const some = offered.slice(start, start + terms.algebra.batch)
      const chosen = terms.space.scoped(() => chooseTerms(fit, some, thresholdOf))
      const added = chosen.filter((term) => fit.include(term))
      fit.refinements.push(...added)
      if (added.length > 0) fit.settle()
    }
    if (fit.regressors.length === before) return
  }
}

/**
 * The working fit of a Structure, refined about the columns of `focus`. Whatever it left of a
 * member's effect would be credited to the member's neighbours.
 */
export function workingFit(
  screen: Screen,
  terms: Terms,
  responses: readonly Response[],
  { members, refinements }: Structure,
  focus: readonly number[],
): Fit {
  const fit = new Fit(terms, responses, members)
  const starting = startingTerms(fit)
  terms.algebra.foresee?.(
    [],
    [...starting, ...refinements].map((term) => ({ term })),
  )
  for (const term of starting) fit.include(term)
  fit.refinements.push(
    ...refinements.filter((term) => starting.includes(term) || fit.include(term)),
  )
  settleOrRecall(fit)
  if (focus.length > 0) refine(screen, fit, focus)
  return fit
}
