import {
  checkChoice,
  checkOptionNames,
  createSpec,
  type Derivatives,
  type Family,
  InputError,
  type Observations,
} from '@vs/core'
import { anyRow, checkNumeric, checkRoles, checkRows } from './checks'
import { logFactorial } from './log-gamma'
import {
  HAZARD,
  type RiskSets,
  riskSetsOf,
  SQUARE,
  SUMS,
  TIED_HAZARD,
  TIED_SQUARE,
  TWICE_TIED_SQUARE,
  timelineOf,
} from './risk-sets'
import { createScratch } from './scratch'

export interface CoxOptions {
  /** How events at one time are treated. Default: `efron`. */
  readonly ties?: 'efron' | 'breslow'
}

const room = /* @__PURE__ */ createScratch()

export const isEfron = ({ ties = 'efron' }: CoxOptions) =>
  checkChoice('ties', ties, ['efron', 'breslow']) === 'efron'

function check(observations: Observations): void {
  const { name, event } = observations
  checkNumeric(observations, 'cox')
  checkRoles(observations, 'cox', ['event', 'strata'])
  checkRows(observations, (y, row) => {
    if (y < 0) return 'a survival time cannot be negative'
    const isMarked = !event || event[row] === 0 || event[row] === 1
    return !isMarked && `its event, ${event[row]}, must be 1, or 0 for a censored time`
  })
  if (anyRow(observations, (_, row) => event?.[row] !== 0)) return
  throw new InputError(`There are no events: every time in column "${name}" is censored.`)
}

function writeDerivatives(observations: Observations, sets: RiskSets, out: Derivatives): void {
  const { weights, event } = observations
  const { order, starts, opens } = timelineOf(observations)
  const { risks, sums } = sets
  for (let run = 0, hazard = 0, square = 0; run < starts.length - 1; run++) {
    const own = SUMS * run
    hazard = (opens[run] ? 0 : hazard) + sums[own + HAZARD]
    square = (opens[run] ? 0 : square) + sums[own + SQUARE]
    const tiedSquare = 2 * sums[own + TIED_SQUARE] - sums[own + TWICE_TIED_SQUARE]
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = order[at]
      const isEvent = event ? event[row] : 1
      const expected = risks[row] * (hazard - isEvent * sums[own + TIED_HAZARD])
      out.score[row] = isEvent * (weights ? weights[row] : 1) - expected
      out.curvature[row] = Math.max(0, expected - risks[row] ** 2 * (square - isEvent * tiedSquare))
    }
  }
}

function hessianOf(observations: Observations, { risks, sums }: RiskSets) {
  const { event } = observations
  const { order, starts, opens } = timelineOf(observations)
  const runs = starts.length - 1
  const [atRisk, tied] = [new Float64Array(runs + 1), new Float64Array(runs)]
  return (direction: Float64Array, out: Float64Array) => {
    for (let run = runs - 1; run >= 0; run--) {
      atRisk[run] = opens[run + 1] ? 0 : atRisk[run + 1]
      tied[run] = 0
      for (let at = starts[run]; at < starts[run + 1]; at++) {
        const row = order[at]
        atRisk[run] += risks[row] * direction[row]
        tied[run] += risks[row] * direction[row] * (event ? event[row] : 1)
      }
    }
    for (let run = 0, hazard = 0, shift = 0; run < runs; run++) {
      const own = SUMS * run
      if (opens[run]) hazard = shift = 0
      hazard += sums[own + HAZARD]
      shift += atRisk[run] * sums[own + SQUARE] - tied[run] * sums[own + TIED_SQUARE]
      const tiedShift =
        atRisk[run] * sums[own + TIED_SQUARE] - tied[run] * sums[own + TWICE_TIED_SQUARE]
      for (let at = starts[run]; at < starts[run + 1]; at++) {
        const row = order[at]
        const relief = direction[row] * sums[own + TIED_HAZARD] - tiedShift
        const isEvent = event ? event[row] : 1
        out[row] = risks[row] * (direction[row] * hazard - shift - isEvent * relief)
      }
    }
  }
}

/** At best, the events of each time have all the risk that is left, in equal parts. */
function saturated(observations: Observations, efron: boolean): number {
  const { weights, event } = observations
  const { order, starts } = timelineOf(observations)
  let total = 0
  for (let run = 0; run < starts.length - 1; run++) {
    let [events, weight] = [0, 0]
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const own = (weights?.[order[at]] ?? 1) * (event?.[order[at]] ?? 1)
      events += Number(own > 0)
      weight += own
    }
    if (events === 0) continue
    total -=
      weight * (Math.log(weight) + (efron ? logFactorial(events) / events - Math.log(events) : 0))
  }
  return total
}

/** Cox's partial likelihood of survival times. η is a log relative hazard. */
export function cox(options: CoxOptions = {}): Family {
  checkOptionNames('cox', options, ['ties'])
  const efron = isEfron(options)
  return {
    spec: createSpec('cox', options),
    isRelative: true,
    check,
    start: () => ({ intercepts: [0], shape: [] }),
    expand(observations, eta, _, out) {
      const sets = riskSetsOf(observations, eta, efron, room((1 + SUMS) * eta.length))
      if (out) writeDerivatives(observations, sets, out)
      return sets.logLikelihood
    },
    saturated: (observations) => saturated(observations, efron),
    hessian: (observations, eta) => hessianOf(observations, riskSetsOf(observations, eta, efron)),
    mean: (eta) => eta.map(Math.exp),
  }
}
