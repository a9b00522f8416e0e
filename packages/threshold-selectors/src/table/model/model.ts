import { type Context, type Dataset, InputError } from '@vs/core'
import { extremesOf, varianceOf } from '@vs/core/numeric'
import type { RegressionModel } from '@vs/models'
import type { Problem } from '../problem/problem'
import { isSurvival, type Response } from '../problem/responses'
import { type Brief, fitEnsemble } from './ensemble'
import { Features } from './features'
import { chooseLinks } from './links'
import type { Posterior } from './posterior'
import { toRegression } from './regression'
import { withRidge } from './ridge'
import { logLikelihoodOf } from './stack'
import { sampled, type Target, tamed, targetsOf } from './targets'

/** In held-out log-likelihood. */
const CLEAR_GAIN = 3

export interface Modelled {
  readonly regression: RegressionModel
  readonly posterior: Posterior
  /** For each of the Problem's responses, the held-out share of its variance that the selected columns explain. */
  readonly explained: readonly number[]
  /** If the other columns help: the same with them, and whether the gain is clear. */
  readonly remainder?: { readonly explained: readonly number[]; readonly isClear: boolean }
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
  for (const { name, values } of data.responses) {
    const variance = varianceOf(values)
    const [least, most] = extremesOf(values)
    if (least === most || (variance > 0 && variance < Infinity)) continue
    throw new InputError(`Column "${name}" is too large or too small to square: rescale it.`)
  }
  const features = new Features(data)
  const called = targetsOf(data, problem)
  const targets = problem.isFamilyGiven ? called : chooseLinks(features, called, brief)
  const { posterior, selected, full } = await fitEnsemble(features, targets, brief, context)

  const baselines = withRidge(targets, [], (ridge) => ridge(targets))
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
