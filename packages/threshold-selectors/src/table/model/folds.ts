import { createRandom, type Dataset, splitUnits } from '@vs/core'
import { clamp, range } from '@vs/core/numeric'
import { type Equation, type Estimate, writeEtas } from './equations'
import type { Target } from './targets'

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
  /** Each fold's own rows. */
  private readonly parts: readonly Int32Array[]

  constructor(
    data: Dataset,
    readonly whole: readonly Target[],
  ) {
    const split = (rows: Dataset) => splitUnits(rows, FOLDS, createRandom(0, 'blocks'))
    const byUnit = split(data)
    // One or two subjects, or moments, leave nothing to learn from when they are held out.
    const foldOf =
      new Set(byUnit).size > 2 ? byUnit : split({ ...data, subject: undefined, time: undefined })
    const rows = range(data.rowCount)
    this.parts = range(FOLDS).map((fold) =>
      Int32Array.from(rows.filter((row) => foldOf[row] === fold)),
    )
    this.trainings = this.parts.map((part) => {
      const training = new Float64Array(data.rowCount).fill(1)
      for (const row of part) training[row] = 0
      return training
    })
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

  /** Each row's η of response m, from the Equations that are given for its fold. */
  etaOf(m: number, equationsOf: (fold: number) => readonly Equation[]): Float64Array {
    const { observations, offset } = this.whole[m]
    const all = range(FOLDS).map(equationsOf)
    const eta = new Float64Array(observations.y.length * all[0].length)
    for (const [fold, part] of this.parts.entries()) writeEtas(all[fold], part, offset, eta)
    return eta
  }

  /** The same for fits that were made without their folds, and so must keep within the bounds. */
  heldOut(m: number, equationsOf: (fold: number) => readonly Equation[]): Float64Array {
    const { family, bounds } = this.whole[m]
    const eta = this.etaOf(m, equationsOf)
    if (!bounds) return eta
    const [least, most] = family.isQuadratic ? bounds : bounds.map(Math.log)
    return eta.map((each) => clamp(each, least, most))
  }
}
