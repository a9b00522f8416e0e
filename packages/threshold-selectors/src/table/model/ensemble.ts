import { type Context, checkpoint, createRandom, splitUnits } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { type Estimate, mixEstimates, mixEtas } from './equations'
import type { Features } from './features'
import { remainderGroups, type Shapes, selectedGroups } from './groups'
import { fitLassos, type Paths } from './lasso'
import type { Target } from './mixed-model'
import { Posterior } from './posterior'
import { fitRidges, type RidgeEstimate, reduce } from './ridge'
import { logLikelihoodOf, stackingWeights } from './stack'

const FOLDS = 5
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

/** A fit of one response, and each row's η from the same fit made without that row's fold. */
export interface Validated extends Estimate {
  readonly heldOut: Float64Array
}

export interface Ensemble {
  readonly posterior: Posterior
  readonly selected: readonly Validated[]
  /** With the other columns too, if they help, and the held-out log-likelihood that they add. */
  readonly full?: { readonly fits: readonly Validated[]; readonly gain: number }
}

interface Fits {
  readonly selected: RidgeEstimate[]
  readonly ridge?: RidgeEstimate[]
  readonly lasso?: Paths
}

/** Each row's η from the fold that held it out. */
function gather(
  foldOf: Int32Array,
  etas: readonly Float64Array[],
  { ceiling = Infinity }: Target,
): Float64Array {
  const highest = Math.log(ceiling)
  return etas[0].map((_, at) => Math.min(highest, etas[foldOf[at % foldOf.length]][at]))
}

/** The targets without one fold's rows. If that would leave a response nothing to fit, it keeps a trace of them. */
function holdOut(targets: readonly Target[], training: Float64Array): Target[] {
  const weights = training.map(
    (kept, row) => Math.max(kept, 1e-9) * (targets[0].observations.weights?.[row] ?? 1),
  )
  return targets.map((target) => ({ ...target, observations: { ...target.observations, weights } }))
}

/**
 * For each response, the fit on the selected columns and, if it predicts better, its mean with two
 * fits on all the columns: a ridge and a lasso. All that is in doubt is done again in each fold.
 */
export async function fitEnsemble(
  features: Features,
  targets: readonly Target[],
  brief: Brief,
  context: Context,
): Promise<Ensemble> {
  const { data } = features
  const rows = data.rowCount
  const others = brief.hasRemainder ? remainderGroups(features, brief.firm) : []
  const rest = sum(others.map((group) => Math.min(rows, group.features.length)))
  const firm = selectedGroups(features, { ...brief, members: brief.firm })
  const isAffordable = rest > 0 && rest <= MOST_RIDGE_TERMS
  const ridgeBlocks = isAffordable
    ? [...firm, ...others].map((group) => reduce(group, rows))
    : undefined

  function fitAll(own: readonly Target[], members: readonly number[], whole?: Fits): Fits {
    const groups = selectedGroups(features, { ...brief, members })
    const blocks = groups.map((group) => reduce(group, Infinity))
    const after = (estimates?: RidgeEstimate[], rounds = 2) => estimates && { estimates, rounds }
    const selected = fitRidges(own, blocks, after(whole?.selected, brief.reselect && 4))
    if (others.length === 0) return { selected }
    const all = new Set([...groups, ...others].flatMap((group) => group.features))
    return {
      selected,
      ridge: ridgeBlocks && fitRidges(own, ridgeBlocks, after(whole?.ridge)),
      lasso: fitLassos(data, own, [...all], whole?.lasso),
    }
  }

  const whole = fitAll(targets, brief.members)
  const foldOf = splitUnits(data, FOLDS, createRandom(0, 'blocks'))
  const folds: Fits[] = []
  for (const fold of range(FOLDS)) {
    await checkpoint(context.signal)
    const training = Float64Array.from(foldOf, (own) => Number(own !== fold))
    folds.push(
      fitAll(holdOut(targets, training), brief.reselect?.(training) ?? brief.members, whole),
    )
  }

  const validate = (m: number, pick: (fits: Fits) => Estimate | undefined): Validated[] => {
    const estimate = pick(whole)
    const etas = folds.flatMap((fits) => pick(fits)?.eta ?? [])
    return estimate && etas.length === FOLDS
      ? [{ ...estimate, heldOut: gather(foldOf, etas, targets[m]) }]
      : []
  }
  const selected = targets.flatMap((_, m) => validate(m, (fits) => fits.selected[m]))
  const terms = selectedGroups(features, brief).flatMap((group) => group.features)
  const posterior = new Posterior(terms, targets, whole.selected)
  if (!whole.lasso) return { posterior, selected }
  const full = targets.map((target, m): Validated => {
    const path = range(whole.lasso?.estimates[m].length ?? 0).flatMap((step) =>
      validate(m, ({ lasso }) => lasso?.estimates[m][step] ?? lasso?.estimates[m].at(-1)),
    )
    const scores = path.map(({ heldOut }) => logLikelihoodOf(target, heldOut))
    const best = scores.indexOf(Math.max(...scores))
    const fits = [
      selected[m],
      ...validate(m, ({ ridge }) => ridge?.[m]),
      ...path.slice(best, best + 1),
    ]
    const etas = fits.map(({ heldOut }) => heldOut)
    const weights = stackingWeights(target, etas)
    return { ...mixEstimates(fits, weights), heldOut: mixEtas(etas, weights) }
  })
  const gain = sum(
    targets.map(
      (target, m) =>
        logLikelihoodOf(target, full[m].heldOut) - logLikelihoodOf(target, selected[m].heldOut),
    ),
  )
  return { posterior, selected, full: gain > 0 ? { fits: full, gain } : undefined }
}
