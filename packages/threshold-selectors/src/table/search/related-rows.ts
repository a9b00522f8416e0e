import type { Context, Dataset } from '@vs/core'
import { findRelatedRows, learnWhitening, type Whitening } from '@vs/design'
import { fitGlm, gaussian } from '@vs/families'
import type { Allocate } from '@vs/kernels'
import { Terms } from '../fit/terms'
import { keyOf } from '../lists'
import type { Problem } from '../problem/problem'
import { mapResponse, rowMapOf } from '../problem/row-map'
import { Screen } from '../screen/screen'
import { Examiner } from './examiner'
import { type ErrorRate, Level } from './level'
import { Search } from './search'

const MOST_ROUNDS = 3

/** A finished search, and how it took the rows. */
export interface Outcome {
  readonly search: Search
  /** With the subject or the time that was used, if one was. */
  readonly data: Dataset
  readonly whitening?: Whitening
}

/** Each response's residuals, on the rows as they were given. */
function residualsOf({ examiner, structure }: Search, { responses }: Problem): Float64Array[] {
  return examiner.withFit(structure, [], (fit) =>
    responses.map(({ values }, r) => {
      if (!fit.terms.map) return fit.scores[r].slice()
      const residuals = fit.space.copy(values)
      fit.subtractUnmapped(fit.coefficients[r], residuals)
      return residuals.slice()
    }),
  )
}

/** Whitening cannot tell a column from a stand-in that lacks its slow part, so here each gets its due. */
function withoutTrends(
  { trials }: Search,
  { predictors }: Problem,
  residuals: readonly Float64Array[],
): Float64Array[] {
  const columns = trials.flatMap(({ column, standIns }) =>
    standIns.length > 0 ? [column, ...standIns] : [],
  )
  const trends = columns.flatMap((j) => (predictors[j].levels ? [] : predictors[j].values))
  return residuals.map((y) => {
    const { eta } = fitGlm(gaussian(), { name: '', y }, trends)
    return y.map((value, row) => value - eta[row])
  })
}

/**
 * Searches the table as its rows call for. How they are related is first judged on the responses
 * themselves, as false columns would absorb it, and then on what each search leaves.
 */
export async function searchRows(
  problem: Problem,
  rate: ErrorRate,
  allocate: Allocate,
  context: Context,
): Promise<Outcome> {
  const { predictors, responses, table, pooled } = problem
  const screen = Screen.of(table, allocate)
  let residuals = responses.map(({ values }) => values)
  let last: Outcome | undefined
  for (let round = 1; ; round++) {
    // Levels that are too many to fit are subjects in all but name.
    const unfitted = pooled.filter(
      (column) => last?.search.members.includes(predictors.indexOf(column)) === false,
    )
    const identifiers = [...(problem.data.identifiers ?? []), ...unfitted]
    const given = { ...problem.data, identifiers, warnings: [] }
    const left = last?.whitening ? withoutTrends(last.search, problem, residuals) : residuals
    const data = findRelatedRows(given, left)?.data ?? given
    const whitening = learnWhitening(data, residuals)
    if (last && !last.whitening && !whitening) return last

    const map = rowMapOf(data.weights, whitening)
    const terms = new Terms(predictors, screen.bases, responses.length, allocate, map)
    const mapped = responses.map((response) => (map ? mapResponse(response, map) : response))
    const search = new Search(new Examiner(screen, terms, mapped, new Level(rate)), context)
    await search.run()
    const isSettled = whitening && keyOf(search.members) === keyOf(last?.search.members ?? [])
    last = { search, data, whitening }
    const mayRelate = whitening || identifiers.length + pooled.length > 0
    if (isSettled || !mayRelate || round === MOST_ROUNDS) return last
    residuals = residualsOf(search, problem)
  }
}
