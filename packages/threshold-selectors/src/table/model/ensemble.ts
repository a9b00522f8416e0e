import { type Context, checkpoint } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { mixEstimates, mixEtas } from './equations'
import type { Features, Group } from './features'
import { Folds, type Validated } from './folds'
import { remainderGroups, type Shapes, selectedGroups } from './groups'
import { validateLassos } from './lasso'
import { Posterior } from './posterior'
import { type Reduction, type Ridge, type RidgeEstimate, reduce, withRidge } from './ridge'
import { logLikelihoodOf, stackingWeights } from './stack'
import type { Target } from './targets'

/** A ridge costs the cube of its terms. Past so many, the lasso alone speaks for the remainder. */
const MOST_RIDGE_TERMS = 500

/** What the search leaves for the model to do. */
export interface Brief extends Shapes {
  /** The members that other rows would have led to as well. */
  readonly firm: readonly number[]
  /** Whether the other columns may predict. */
  readonly hasRemainder: boolean
  /** Whether a gain on held-out rows is enough to say that they do. */
  readonly isRemainderCredible: boolean
  /** The members that the search would have found on the rows of weight 1, if they might be others. */
  readonly reselect?: (weights: Float64Array) => number[]
}

export interface Ensemble {
  readonly posterior: Posterior
  readonly selected: readonly Validated[]
  /** With the other columns too, if they help, and the held-out log-likelihood that they add. */
  readonly full?: { readonly fits: readonly Validated[]; readonly gain: number }
}

/** A fold starts from the variances of the whole table, and updates them once; or thrice, if its columns may differ. */
export function validateRidges(
  folds: Folds,
  blocks: readonly Reduction[],
  ofFolds?: readonly (readonly Reduction[])[],
) {
  const refit = (ridge: Ridge, estimates: readonly RidgeEstimate[], fold: number) =>
    ridge(folds.targets[fold], { estimates, rounds: ofFolds ? 4 : 2 })
  return withRidge(folds.whole, blocks, (ridge) => {
    const estimates = ridge(folds.whole)
    const fits = folds.targets.map((targets, fold) =>
      ofFolds
        ? withRidge(targets, ofFolds[fold], (own) => refit(own, estimates, fold))
        : refit(ridge, estimates, fold),
    )
    return estimates.map((estimate, m) => ({
      ...estimate,
      heldOut: folds.heldOut(m, (fold) => fits[fold][m].equations),
    }))
  })
}

function stack(target: Target, fits: readonly Validated[]): Validated {
  const etas = fits.map(({ heldOut }) => heldOut)
  const weights = stackingWeights(target, etas)
  return { ...mixEstimates(fits, weights), heldOut: mixEtas(etas, weights) }
}

const featuresOf = (groups: readonly Group[]) => [
  ...new Set(groups.flatMap(({ features }) => features)),
]

/**
 * For each response, the fit on the selected columns and, if it predicts better, its mean with two
 * fits on all the columns: a ridge and a lasso. All that is in doubt is done again in each fold.
 */
export async function fitEnsemble(
  features: Features,
  targets: readonly Target[],
  brief: Brief,
  { signal }: Context,
): Promise<Ensemble> {
  const { data } = features
  const folds = new Folds(data, targets)
  const groupsOf = (members: readonly number[]) => selectedGroups(features, { ...brief, members })
  const asBlocks = (groups: readonly Group[]) => groups.map((group) => reduce(group, Infinity))
  const own = groupsOf(brief.members)
  const ofFolds = folds.trainings.map((training) =>
    brief.reselect ? groupsOf(brief.reselect(training)) : own,
  )
  const selected = validateRidges(folds, asBlocks(own), brief.reselect && ofFolds.map(asBlocks))
  const posterior = new Posterior(featuresOf(own), targets, selected)
  const others = brief.hasRemainder ? remainderGroups(features, brief.firm) : []
  if (others.length === 0) return { posterior, selected }

  await checkpoint(signal)
  const isAffordable =
    sum(others.map((group) => Math.min(data.rowCount, group.features.length))) <= MOST_RIDGE_TERMS
  const wide = isAffordable ? [...groupsOf(brief.firm), ...others] : undefined
  const ridges =
    wide &&
    validateRidges(
      folds,
      wide.map((group) => reduce(group, data.rowCount)),
    )
  await checkpoint(signal)
  const withOthers = (groups: readonly Group[]) => featuresOf([...groups, ...others])
  const lassos = validateLassos(data, folds, withOthers(own), ofFolds.map(withOthers))
  const fits = targets.map((target, m) =>
    stack(target, [selected[m], lassos[m], ...(ridges ? [ridges[m]] : [])]),
  )
  const gains = targets.map(
    (target, m) =>
      logLikelihoodOf(target, fits[m].heldOut) - logLikelihoodOf(target, selected[m].heldOut),
  )
  return { posterior, selected, full: sum(gains) > 0 ? { fits, gain: sum(gains) } : undefined }
}
