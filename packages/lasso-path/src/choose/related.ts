import type { Dataset, Warning } from '@vs/core'
import { inner, sum } from '@vs/core/numeric'
import { findRelatedRows, learnWhitening, type Whitening } from '@vs/design'
import { gaussian } from '@vs/families'
import { centreEffects, inUserUnits, type SparseFit } from '../path/fit'
import { writeColumns } from '../path/maximum-likelihood'
import { byEquation, derivativesAt } from '../path/predictor'
import { designOf, type Problem, poseRows } from '../path/problem'
import { type RefittedChoice, refitOn } from './by-criterion'

/** The law of the errors is learnt again from each choice's residuals, at most so many times. */
const MOST_ROUNDS = 3
/** Whitening writes every column out. */
const MOST_CELLS = 100_000_000

const TOO_LARGE: Warning = {
  code: 'related-rows',
  message:
    'The rows are related, but the table is too large for the criterion to allow for that, and may select false predictors. Cross-validation does allow for it.',
}

/** The score of each row over its weight: under least squares, its residual. */
export function residualsOf(problem: Problem, fit: SparseFit): Float64Array[] {
  const { weights, rowCount } = problem.data
  const scores = derivativesAt(problem, fit).score.map(
    (each, at) => each / (weights?.[at % rowCount] ?? 1),
  )
  // The classes' scores add up to 0, so the first tells nothing new.
  return byEquation(problem, scores).slice(problem.likelihood && scores.length > rowCount ? 1 : 0)
}

/** The data with the subject or time that was declared, or that the residuals call for. */
export const withRelatedRows = (data: Dataset, residuals: readonly Float64Array[]) =>
  data.subject || data.time ? data : findRelatedRows(data, residuals)?.data

/** Generalised least squares: the same variables on whitened rows, free of the whitened constant. */
function whiten(
  problem: Problem,
  responses: readonly Float64Array[],
  whitening: Whitening,
): Problem {
  const { data, terms, columns, starts, factors, counts, freedoms, penalty } = problem
  const constant = new Float64Array(data.rowCount).fill(1)
  whitening.apply(constant)
  const weighted = constant.map((each, row) => each * (data.weights?.[row] ?? 1))
  const toColumn = (name: string, values: Float64Array) => {
    whitening.apply(values)
    const mean = problem.intercept ? inner(weighted, values) / inner(weighted, constant) : 0
    for (let row = 0; row < values.length; row++) values[row] -= mean * constant[row]
    return { name, values }
  }
  const predictors = writeColumns(problem, columns).map((values, j) =>
    toColumn(terms.list[columns[j]].predictor, values),
  )
  const whitened: Dataset = {
    rowCount: data.rowCount,
    predictors,
    predictorNames: predictors.map(({ name }) => name),
    responses: responses.map((values, m) => toColumn(`y${m}`, values.slice())),
    responseNames: responses.map((_, m) => `y${m}`),
    weights: data.weights,
    warnings: [],
  }
  const posed = poseRows(whitened, { intercept: false }, gaussian())
  const limits = designOf(problem).bounds
  return {
    ...posed,
    starts,
    columns: columns.map((_, j) => j),
    factors,
    counts,
    freedoms,
    penalty,
    limits,
  }
}

/** A fit to the whitened problem, as one to the plain one, whose residuals then average 0. */
function unwhiten(problem: Problem, { active, coefficients }: SparseFit): SparseFit {
  const { weights, rowCount } = problem.data
  const slopes = inUserUnits(problem, {
    active: active.map((j) => problem.columns[j]),
    coefficients: coefficients.map((values, m) =>
      values.map((value) => value / problem.responseScales[m]),
    ),
    intercepts: coefficients.map(() => 0),
  })
  if (!problem.intercept) return slopes
  const scores = byEquation(problem, derivativesAt(problem, slopes).score)
  const intercepts = slopes.intercepts.map(
    (each, m) => each + sum(scores[m]) / (weights ? sum(weights) : rowCount),
  )
  const fit = { ...slopes, intercepts }
  return problem.limits ? fit : centreEffects(problem, fit)
}

/**
 * Chooses again if the rows of a subject, or neighbours in time, are related: taken as independent,
 * they would pay for any predictor that is as smooth as they are. It starts from the response's own
 * dependence, which a spurious fit cannot hide. Under a likelihood it regresses the null scores.
 */
export async function allowForRelatedRows(
  plain: RefittedChoice,
  choose: (whitened: Problem) => Promise<RefittedChoice>,
): Promise<RefittedChoice> {
  const { problem } = plain
  const { data, likelihood, columns } = problem
  if (!data.subject && !data.time && !data.identifiers?.length) return plain
  const empty = refitOn(problem, []).fit
  const responses = residualsOf(problem, empty)
  const own = withRelatedRows(data, responses)
  const related = own ?? withRelatedRows(data, residualsOf(problem, plain.fit))
  if (!related) return plain
  if (data.rowCount * columns.length > MOST_CELLS)
    return { ...plain, warnings: [TOO_LARGE, ...(plain.warnings ?? [])] }
  let residuals = own ? responses : residualsOf(problem, plain.fit)
  let chosen = plain
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const whitening = learnWhitening(related, residuals)
    if (!whitening || !withRelatedRows(data, residuals)) return plain
    const { support, fit, warnings, ...rest } = await choose(whiten(problem, responses, whitening))
    const isSame = round > 0 && support.toSorted().join() === chosen.support.toSorted().join()
    const refit = refitOn(problem, support, [
      ...related.warnings.slice(data.warnings.length),
      ...(warnings ?? []),
    ])
    const how = `${rest.how}, allowing for the ${whitening.role} in ${related[whitening.role]?.name}`
    chosen = { ...rest, ...refit, path: plain.path, how, problem: { ...problem, data: related } }
    if (!likelihood) chosen = { ...chosen, fit: unwhiten(problem, fit) }
    if (isSame || (own && support.length === 0)) break
    residuals = residualsOf(problem, chosen.fit)
  }
  return chosen
}
