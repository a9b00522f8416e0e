import { range, sum } from '@vs/core/numeric'
import { logOnePlus, type Matrix, normalise, type Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { ComponentModel, Parameters, Posterior } from './component'
import { isConstant, writeChances } from './gate'
import { onUnits, spreadOverRows } from './subjects'

export function posteriorOf(frame: Frame, memberships: Matrix): Posterior {
  return {
    memberships,
    sizes: range(memberships.columns).map((k) => frame.total(memberships.column(k))),
  }
}

/** Every row in one group. */
export function oneGroup(frame: Frame): Posterior {
  const memberships = frame.matrix(1)
  memberships.column(0).set(frame.weights)
  return { memberships, sizes: [frame.study.size] }
}

/** The E-step, and ℓ. It leaves each row's log density in the Frame's `buffers.totals`, less the gate's normaliser. */
export function eStep(
  frame: Frame,
  model: Pick<ComponentModel, 'logDensity'>,
  { components, gates }: Parameters,
  memberships = frame.matrix(components.length),
): Posterior & { readonly logLikelihood: number } {
  const { subjects } = frame.study
  if (subjects) {
    return onUnits(frame, (units) => {
      const step = eStep(units.frame, units.densityOf(model), { components, gates })
      spreadOverRows(subjects, step.memberships, memberships)
      return { ...posteriorOf(frame, memberships), logLikelihood: step.logLikelihood }
    })
  }
  const hasProportions = isConstant(gates)
  const normaliser = hasProportions ? 0 : writeChances(frame, gates, memberships)
  const offsets = components.map((component, k) => {
    const logs = memberships.column(k)
    if (hasProportions) logs.fill(0)
    else frame.combine(gates[k], logs)
    return (
      (hasProportions ? gates[k].coefficients[0] : 0) +
      frame.scoped(() => model.logDensity(frame, component, logs))
    )
  })
  frame.buffers.offsets.set(offsets)
  const logLikelihood =
    normalise(frame.space, memberships, components.length, frame.buffers) - normaliser
  return { memberships, sizes: posteriorOf(frame, memberships).sizes, logLikelihood }
}

/** Each row's log density, unweighted. */
export function rowLogDensities(
  frame: Frame,
  model: ComponentModel,
  parameters: Parameters,
): Float64Array {
  return frame.scoped(() => {
    const { memberships } = eStep(frame, model, parameters)
    const logs = frame.buffers.totals.slice()
    writeChances(frame, parameters.gates, memberships)
    return logs.map((value, row) => value - frame.buffers.totals[row])
  })
}

/** τ for each group, without the rows' weights. */
export function sharesOf({ weights }: Frame, { memberships, sizes }: Posterior): Float64Array[] {
  return sizes.map((_, k) => memberships.column(k).map((share, row) => share / weights[row]))
}

/** log(1 + HUGE·s) − log HUGE is log s for every share s that is not 0, and is finite at 0. */
const HUGE = 1e200

/** −Σ τ log τ */
export function entropyOf(frame: Frame, { memberships, sizes }: Posterior): number {
  if (sizes.length === 1) return 0
  if (frame.study.subjects)
    return onUnits(frame, (units) =>
      entropyOf(units.frame, units.posteriorOf({ memberships, sizes })),
    )
  return frame.scoped(() => {
    const logs = frame.vector()
    const sumOfLogs = (shares: Vector) => {
      logOnePlus(frame.space, HUGE, shares, logs)
      return frame.total(shares, logs)
    }
    return Math.max(
      sumOfLogs(frame.weights) - sum(sizes.map((_, k) => sumOfLogs(memberships.column(k)))),
      0,
    )
  })
}
