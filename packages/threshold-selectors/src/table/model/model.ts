import {
  type Column,
  type Context,
  createRandom,
  type Dataset,
  InputError,
  splitUnits,
  takeRows,
} from '@vs/core'
import { extremesOf, inner, range, sum } from '@vs/core/numeric'
import { observationsOf } from '@vs/families'
import type { RegressionModel } from '@vs/models'
import type { Problem } from '../problem/problem'
import { isSurvival, type Response, varianceOf } from '../problem/responses'
import { type Brief, fitEnsemble } from './ensemble'
import { Features } from './features'
import type { Target } from './mixed-model'
import type { Posterior } from './posterior'
import { toRegression } from './regression'
import { fitRidges } from './ridge'
import { logLikelihoodOf } from './stack'

/** A longer table is sampled for the model, down to about this many numbers, but no fewer rows. */
const MOST_CELLS = 4_000_000
const FEWEST_SAMPLED = 20_000
const USUAL_TERMS = 100
/** In ranges of the middle 98% of a response. */
const ABSURD = 1000
/** In held-out log-likelihood. */
const CLEAR_GAIN = 3
const LOGARITHMIC = ['poisson', 'negative-binomial']

export interface Modelled {
  readonly regression: RegressionModel
  readonly posterior: Posterior
  /** For each of the Problem's responses, the held-out share of its variance that the selected columns explain. */
  readonly explained: readonly number[]
  /** If the other columns help: the same with them, and whether the gain is clear. */
  readonly remainder?: { readonly explained: readonly number[]; readonly isClear: boolean }
}

function sampled(data: Dataset, { hasRemainder }: Brief): Dataset {
  const terms = USUAL_TERMS + (hasRemainder ? data.predictors.length : 0)
  const parts = Math.floor(data.rowCount / Math.max(FEWEST_SAMPLED, MOST_CELLS / terms))
  if (parts < 2) return data
  const partOf = splitUnits(
    { ...data, subject: undefined, time: undefined },
    parts,
    createRandom(0, 'sample'),
  )
  return takeRows(
    data,
    range(data.rowCount).filter((row) => partOf[row] === 0),
  )
}

/** Pulls in the values that are so absurdly far out that their squares would hide all the others. */
function tamed(column: Column): Column {
  const sorted = column.values.toSorted()
  const skipped = Math.ceil(0.01 * sorted.length)
  const [low, high] = [sorted[skipped], sorted[sorted.length - 1 - skipped]]
  const reach = ABSURD * (high - low)
  if (column.levels || !(reach > 0)) return column
  return {
    ...column,
    values: column.values.map((value) => Math.max(low - reach, Math.min(high + reach, value))),
  }
}

/** Sampling weights add up to Kish's effective size. */
function targetsOf(data: Dataset, { families }: Problem): Target[] {
  const factor = data.weights ? sum(data.weights) / inner(data.weights, data.weights) : 1
  const weights = data.weights?.map((weight) => factor * weight)
  return data.responses.map((column, m) => ({
    family: families[m],
    observations: { ...observationsOf(data, column, families[m]), weights },
    offset: data.offset?.values,
    ceiling:
      LOGARITHMIC.includes(families[m].spec.name) && !data.offset
        ? extremesOf(column.values)[1]
        : undefined,
  }))
}

/** 1 − the squared error over the baseline's. A survival time has no mean, so there it is Cox and Snell's R². */
function shareExplained(
  target: Target,
  { classCode }: Response,
  eta: Float64Array,
  baseline: Float64Array,
): number {
  const { family, observations } = target
  const { y, weights, trials } = observations
  if (isSurvival(family))
    return -Math.expm1(
      (-2 * (logLikelihoodOf(target, eta) - logLikelihoodOf(target, baseline))) / y.length,
    )
  const { shape } = family.start(observations)
  const [error, total] = [eta, baseline].map((each) => {
    const means = family
      .mean(each, shape, y.length)
      .subarray(each.length > y.length ? (classCode ?? 0) * y.length : 0)
    let squares = 0
    for (let row = 0; row < y.length; row++) {
      const value = classCode === undefined ? y[row] : Number(y[row] === classCode)
      squares += (weights?.[row] ?? 1) * (value - means[row] * (trials?.[row] ?? 1)) ** 2
    }
    return squares
  })
  return 1 - error / total
}

/** @param related The Problem's data, with any subject or time that the folds must respect. */
export async function fitModel(
  problem: Problem,
  related: Dataset,
  brief: Brief,
  context: Context,
): Promise<Modelled> {
  const rows = sampled(related, brief)
  const data = { ...rows, responses: rows.responses.map(tamed) }
  const targets = targetsOf(data, problem)
  for (const { name, values } of data.responses) {
    const variance = varianceOf(values)
    const [least, most] = extremesOf(values)
    if (least === most || (variance > 0 && variance < Infinity)) continue
    throw new InputError(`Column "${name}" is too large or too small to square: rescale it.`)
  }
  const { posterior, selected, full } = await fitEnsemble(
    new Features(data),
    targets,
    brief,
    context,
  )

  const baselines = fitRidges(targets, [])
  const explainedBy = (fits: typeof selected) =>
    problem.responses.map((response) => {
      const m = data.responseNames.indexOf(response.source)
      return (
        Math.max(0, shareExplained(targets[m], response, fits[m].heldOut, baselines[m].eta)) || 0
      )
    })
  const own = toRegression(problem.prepared, data, targets, selected)
  if (!full) return { regression: own, posterior, explained: explainedBy(selected) }
  return {
    regression: { ...toRegression(problem.prepared, data, targets, full.fits), fallback: own },
    posterior,
    explained: explainedBy(selected),
    remainder: {
      explained: explainedBy(full.fits),
      isClear: brief.isRemainderCredible && full.gain > CLEAR_GAIN,
    },
  }
}
