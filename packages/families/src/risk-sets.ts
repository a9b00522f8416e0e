import type { Observations } from '@vs/core'
import { extremesOf } from '@vs/core/numeric'
import { expEach } from '@vs/kernels'

/** The rows by stratum and then by time, in runs that share both. */
export interface Timeline {
  readonly order: Int32Array
  /** Run g is from `starts[g]` up to `starts[g + 1]` in `order`. */
  readonly starts: Int32Array
  /** 1 for a run that opens a stratum, and after the last run. */
  readonly opens: Uint8Array
}

const timelines = new WeakMap<Observations, Timeline>()

function sortByTime({ y, strata }: Observations): Timeline {
  const byStratum = (a: number, b: number) => (strata ? strata[a] - strata[b] : 0)
  const compare = (a: number, b: number) => byStratum(a, b) || y[a] - y[b]
  const order = new Int32Array(y.length).map((_, row) => row).sort(compare)
  const starts: number[] = []
  const opens: number[] = []
  order.forEach((row, at) => {
    if (at > 0 && compare(order[at - 1], row) === 0) return
    starts.push(at)
    opens.push(Number(at === 0 || byStratum(order[at - 1], row) !== 0))
  })
  return {
    order,
    starts: Int32Array.from([...starts, y.length]),
    opens: Uint8Array.from([...opens, 1]),
  }
}

/** Sorts once for each Observations, whose times and strata must not change. */
export function timelineOf(observations: Observations): Timeline {
  const timeline = timelines.get(observations) ?? sortByTime(observations)
  timelines.set(observations, timeline)
  return timeline
}

/**
 * The k-th of a run's d events has the risk S = Σ r − f·Σ r over those events, where Efron takes
 * f = k/d and Breslow 0. These are sums over k, each term times the events' mean weight.
 */
export const HAZARD = 0 // 1/S
export const TIED_HAZARD = 1 // f/S
export const SQUARE = 2 // 1/S²
export const TIED_SQUARE = 3 // f/S²
export const TWICE_TIED_SQUARE = 4 // f²/S²
export const SUMS = 5

/** η is raised to this far below the largest, so that no risk set is empty. */
const DEEPEST = -190

export interface RiskSets {
  readonly logLikelihood: number
  /** The largest η. */
  readonly top: number
  /** r = w·exp(η − top) for each row. */
  readonly risks: Float64Array
  /** `SUMS` numbers for each run. */
  readonly sums: Float64Array
}

/** One pass from the last time to the first. `room` holds 1 + `SUMS` numbers for each row. */
export function riskSetsOf(
  observations: Observations,
  eta: Float64Array,
  isEfron: boolean,
  room: Float64Array = new Float64Array((1 + SUMS) * eta.length),
): RiskSets {
  const { weights, event } = observations
  const { order, starts, opens } = timelineOf(observations)
  const [, top] = extremesOf(eta)
  const risks = room.subarray(0, eta.length)
  const sums = room.subarray(eta.length).fill(0, 0, SUMS * (starts.length - 1))
  let logLikelihood = 0
  for (let i = 0; i < eta.length; i++) {
    risks[i] = Math.max(eta[i] - top, DEEPEST)
    logLikelihood += (weights ? weights[i] : 1) * (event ? event[i] : 1) * risks[i]
  }
  expEach(risks, risks)
  if (weights) for (let i = 0; i < eta.length; i++) risks[i] *= weights[i]
  for (let run = starts.length - 2, atRisk = 0; run >= 0; run--) {
    if (opens[run + 1]) atRisk = 0
    let tiedRisk = 0
    let tiedWeight = 0
    let events = 0
    for (let at = starts[run]; at < starts[run + 1]; at++) {
      const row = order[at]
      atRisk += risks[row]
      if ((event && event[row] === 0) || risks[row] === 0) continue
      tiedRisk += risks[row]
      tiedWeight += weights ? weights[row] : 1
      events++
    }
    if (!isEfron) events = Math.min(events, 1)
    for (let k = 0, at = SUMS * run; k < events; k++) {
      const share = k / events
      const risk = atRisk - share * tiedRisk
      const hazard = tiedWeight / (events * risk)
      const square = hazard / risk
      logLikelihood -= (tiedWeight / events) * Math.log(risk)
      sums[at + HAZARD] += hazard
      sums[at + TIED_HAZARD] += share * hazard
      sums[at + SQUARE] += square
      sums[at + TIED_SQUARE] += share * square
      sums[at + TWICE_TIED_SQUARE] += share * share * square
    }
  }
  return { logLikelihood, top, risks, sums }
}
