import type { Observations } from '@vs/core'
import { type CoxOptions, isEfron } from './cox'
import { HAZARD, riskSetsOf, SUMS, timelineOf } from './risk-sets'

/** A stratum's cumulative hazard at η = 0, which steps up at each time of an event. */
export interface Baseline {
  readonly stratum: number
  readonly times: readonly number[]
  /** As a logarithm, since η = 0 may be very far from the data. */
  readonly logCumulativeHazard: readonly number[]
}

/** Breslow's estimate for each stratum, with Efron's correction if the ties are his. */
export function baselineHazard(
  observations: Observations,
  eta: Float64Array,
  options: CoxOptions = {},
): Baseline[] {
  const { order, starts, opens } = timelineOf(observations)
  const { sums, top } = riskSetsOf(observations, eta, isEfron(options))
  const baselines: { stratum: number; times: number[]; logCumulativeHazard: number[] }[] = []
  for (let run = 0, hazard = 0; run < starts.length - 1; run++) {
    const row = order[starts[run]]
    if (opens[run]) {
      const stratum = observations.strata?.[row] ?? 0
      baselines.push({ stratum, times: [], logCumulativeHazard: [] })
      hazard = 0
    }
    if (sums[SUMS * run + HAZARD] === 0) continue
    hazard += sums[SUMS * run + HAZARD]
    const { times, logCumulativeHazard } = baselines[baselines.length - 1]
    times.push(observations.y[row])
    logCumulativeHazard.push(Math.log(hazard) - top)
  }
  return baselines
}

/** The chance that a row with this η lasts beyond `time`. */
export function survival(baseline: Baseline, eta: number, time: number): number {
  const step = baseline.times.findLastIndex((each) => each <= time)
  return step < 0 ? 1 : Math.exp(-Math.exp(baseline.logCumulativeHazard[step] + eta))
}
