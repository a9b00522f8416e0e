import { sum } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import type { ComponentModel, Parameters, Posterior, Structure } from './component'
import { fitGate, gatePenalty } from './gate'
import { eStep } from './posterior'
import { onUnits } from './subjects'

/** Aitken's rate is capped here, since EM can speed up again after a plateau. */
const SLOWEST_RATE = 0.98
/** A run is dropped only when it would miss its target with this many times its projected gain. */
const BENEFIT_OF_DOUBT = 4
const LEAST_ITERATIONS = 3

export interface Stop {
  readonly iterations: number
  /** Stop when this much of the objective is projected to remain. */
  readonly tolerance: number
  /** Give up when the objective is not projected to reach this. */
  readonly target?: number
  /** Give up when a group has less weight than this. */
  readonly leastSize?: number
  /** Hears the objective after each iteration. */
  readonly onIteration?: (objective: number) => void
}

export interface Run extends Parameters {
  /** ℓ, in the user's units. */
  readonly logLikelihood: number
  /** ℓ less the penalties of the components and the gate: what EM climbs, and criteria compare. */
  readonly objective: number
  /** Each group's total membership. */
  readonly sizes: readonly number[]
  readonly iterations: number
  readonly converged: boolean
}

/** Where EM begins. It takes an M-step first, for which the parameters are at most a warm start. */
export interface Origin extends Partial<Parameters> {
  readonly posterior: Posterior
}

/**
 * The project's one EM loop. It returns nothing if the origin leaves a group too small to fit. The
 * last Posterior is left in the caller's scope.
 */
export function runEm(
  frame: Frame,
  model: Pick<ComponentModel, 'fit' | 'logDensity'>,
  structure: Structure,
  origin: Origin,
  { iterations, tolerance, target = -Infinity, leastSize = 1e-6, onIteration }: Stop,
): { run: Run; posterior: Posterior } | undefined {
  const memberships = frame.matrix(structure.groups)
  let { posterior, components = [], gates = [] } = origin
  let run: Run | undefined
  let lastGain = Infinity
  for (
    let iteration = 1;
    iteration <= iterations && Math.min(...posterior.sizes) >= leastSize;
    iteration++
  ) {
    gates = onUnits(frame, (units) =>
      fitGate(units.frame, structure.gate, units.posteriorOf(posterior), gates),
    )
    components = frame.scoped(() => model.fit(frame, structure, posterior, components))
    const { logLikelihood, sizes } = eStep(frame, model, { components, gates }, memberships)
    const objective =
      logLikelihood -
      sum(components.map(({ penalty = 0 }) => penalty)) -
      gatePenalty(frame.study, gates)
    if (!Number.isFinite(objective))
      return run && { run, posterior: eStep(frame, model, run, memberships) }
    posterior = { memberships, sizes }
    onIteration?.(objective)

    const gain = Math.abs(objective - (run?.objective ?? -Infinity))
    const remaining = gain / (1 - Math.min(run ? gain / lastGain || 0 : 0, SLOWEST_RATE))
    const converged = remaining <= tolerance
    run = { components, gates, logLikelihood, objective, sizes, iterations: iteration, converged }
    const isHopeless =
      iteration >= LEAST_ITERATIONS && objective + BENEFIT_OF_DOUBT * remaining < target
    if (converged || isHopeless) break
    lastGain = gain
  }
  return run && { run, posterior }
}
