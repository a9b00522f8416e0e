import { createRandom, type Dataset, splitUnits } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Estimate } from './equations'
import type { Target } from './mixed-model'

const FOLDS = 5
/** A held-out row keeps this weight, so that a class whose rows are all in one fold can still be fitted. */
const TRACE = 1e-9

/** A fit of one response, and each row's η from the same fit made without that row's fold. */
export interface Validated extends Estimate {
  readonly heldOut: Float64Array
}

export class Folds {
  /** For each fold: 1 on the rows that are fitted and 0 on its own, and the targets so weighted. */
  readonly trainings: readonly Float64Array[]
  readonly targets: readonly (readonly Target[])[]
  private readonly foldOf: Int32Array

  constructor(
    data: Dataset,
    readonly whole: readonly Target[],
  ) {
    const split = (rows: Dataset) => splitUnits(rows, FOLDS, createRandom(0, 'blocks'))
    const byUnit = split(data)
    // One or two subjects, or moments, leave nothing to learn from when they are held out.
    this.foldOf =
      new Set(byUnit).size > 2 ? byUnit : split({ ...data, subject: undefined, time: undefined })
    this.trainings = range(FOLDS).map((fold) =>
      Float64Array.from(this.foldOf, (own) => Number(own !== fold)),
    )
    this.targets = this.trainings.map((training) => {
      const weights = training.map(
        (kept, row) => Math.max(kept, TRACE) * (whole[0].observations.weights?.[row] ?? 1),
      )
      return whole.map((target) => ({
        ...target,
        observations: { ...target.observations, weights },
      }))
    })
  }

  /** Each row's η of response m, from the fit of the fold that held it out. */
  gather(m: number, fits: readonly Pick<Estimate, 'eta'>[]): Float64Array {
    const { foldOf } = this
    const highest = Math.log(this.whole[m].ceiling ?? Infinity)
    const heldOut = new Float64Array(fits[0].eta.length)
    for (let at = 0; at < heldOut.length; at++)
      heldOut[at] = Math.min(highest, fits[foldOf[at % foldOf.length]].eta[at])
    return heldOut
  }
}
