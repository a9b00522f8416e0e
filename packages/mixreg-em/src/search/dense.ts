import { range } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import { canSupport, type Fit, refit } from './fit'
import { followPath } from './path'

/** With more predictors, the lasso finds a large model more cheaply than least squares on them all. */
const MOST_FOR_FULL_MODEL = 300
const PATH = { steps: 7, penalisedIterations: 2, refitIterations: 2, mostPairs: Infinity }
/** Noise predictors repay well under this share of their penalty. */
const PROMISING = 0.5
const LEAST_COST = 5

/**
 * When many predictors matter, none stands out against the others, and adding them one by one
 * stalls. This looks at large models of one group, and returns one that is worth pruning.
 */
export function denseStart(frame: Frame, sparse: Fit): Fit | undefined {
  const { study } = frame
  const { structure } = sparse
  const full = { ...structure, support: structure.support.map(() => range(study.variables.length)) }
  const large =
    study.terms.length <= MOST_FOR_FULL_MODEL && canSupport(study, full)
      ? [refit(frame, sparse, full, { iterations: 2, tolerance: 0 })]
      : followPath(frame, sparse, structure, PATH)
  const promise = (fit: Fit) => {
    const gain = fit.earned - sparse.earned
    const cost = fit.score - sparse.score + gain
    // Small models near the sparse one are the local search's business.
    return cost > LEAST_COST ? gain - PROMISING * cost : 0
  }
  return large
    .flatMap((fit) => (fit && promise(fit) > 0 ? fit : []))
    .sort((a, b) => promise(b) - promise(a))[0]
}
