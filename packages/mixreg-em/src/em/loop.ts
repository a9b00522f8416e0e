import { range, sum } from '@vs/core/numeric'
import { dot, normalise } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { ONES } from '../data/study'
import type { ComponentModel, Parameters } from './component'
import { addLogDensity } from './density'
import { isConstant, membershipModel, writePriors } from './membership'

/** Aitken's rate is capped here, since EM can speed up again after a plateau. */
const SLOWEST_RATE = 0.98
/** A run is dropped only when it would miss its target with this many times its projected gain. */
const BENEFIT_OF_DOUBT = 4
const LEAST_ITERATIONS = 3

export interface Stop {
  readonly iterations: number
  /** Stop when this much log-likelihood is projected to remain. */
  readonly tolerance: number
  /** Give up when the log-likelihood is not projected to reach this. */
  readonly target?: number
  /** Give up when a group has less weight than this. */
  readonly leastSize?: number
  /** Hears the objective after each iteration. */
  readonly onIteration?: (objective: number) => void
}

export interface Run extends Parameters {
  /** ℓ, in the Frame's units. */
  readonly logLikelihood: number
  /** ℓ less the model's penalty. */
  readonly objective: number
  /** Each group's total membership. */
  readonly sizes: readonly number[]
  readonly iterations: number
  readonly converged: boolean
}

/** The E-step: leaves the memberships in the Frame and returns the log-likelihood. */
export function expect(frame: Frame, { components, gates }: Parameters): number {
  if (frame.expected?.components === components) return frame.expected.logLikelihood
  const { memberships, buffers } = frame
  const hasProportions = isConstant(gates)
  const normaliser = hasProportions ? 0 : writePriors(frame, gates)
  for (const [k, component] of components.entries()) {
    const logs = memberships.column(k)
    if (hasProportions) logs.fill(0)
    else frame.columns.combine(gates[k], logs)
    const logPrior = hasProportions ? gates[k].coefficients[0] : 0
    buffers.offsets[k] = logPrior + addLogDensity(frame, component, logs)
  }
  const logLikelihood = normalise(frame.space, memberships, components.length, buffers) - normaliser
  frame.expected = { components, logLikelihood }
  return logLikelihood
}

/** Each group's total membership in the Frame. */
export function groupSizes(frame: Frame, groups: number): number[] {
  const ones = frame.matrix.column(ONES)
  return range(groups).map((k) => dot(frame.space, frame.memberships.column(k), ones))
}

/**
 * The project's one EM loop, from the memberships that are in the Frame. It returns nothing if
 * those leave a group too small to fit. `start` may hold no components.
 */
export function runEm(
  frame: Frame,
  groups: number,
  model: ComponentModel,
  start: Parameters,
  { iterations, tolerance, target = -Infinity, leastSize = 1e-6, onIteration }: Stop,
): Run | undefined {
  const membership = membershipModel(frame, groups)
  let sizes = groupSizes(frame, groups)
  let run: Run | undefined
  let lastGain = Infinity
  for (let iteration = 1; iteration <= iterations && Math.min(...sizes) >= leastSize; iteration++) {
    const previous: Parameters = run ?? start
    const gates = membership.fit(sizes, previous.gates)
    const components = sizes.map((_, k) =>
      model.fit(frame.memberships.column(k), previous.components[k], k),
    )
    const logLikelihood = expect(frame, { components, gates })
    if (!Number.isFinite(logLikelihood)) break
    const objective = logLikelihood - (model.penalty ? sum(components.map(model.penalty)) : 0)
    onIteration?.(objective)
    sizes = groupSizes(frame, groups)

    const gain = Math.abs(objective - (run?.objective ?? -Infinity))
    const remaining = gain / (1 - Math.min(run ? gain / lastGain || 0 : 0, SLOWEST_RATE))
    const converged = remaining <= tolerance
    run = { components, gates, logLikelihood, objective, sizes, iterations: iteration, converged }
    const isHopeless =
      iteration >= LEAST_ITERATIONS && objective + BENEFIT_OF_DOUBT * remaining < target
    if (converged || isHopeless) break
    lastGain = gain
  }
  return run
}

/** Each row's log density, unweighted. */
export function rowLogDensities(frame: Frame, parameters: Parameters): Float64Array {
  frame.expected = undefined
  expect(frame, parameters)
  const logs = frame.buffers.totals.slice()
  if (isConstant(parameters.gates)) return logs
  writePriors(frame, parameters.gates)
  return logs.map((value, row) => value - frame.buffers.totals[row])
}
