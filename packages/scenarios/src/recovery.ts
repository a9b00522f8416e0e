import { normalQuantile } from '@vs/core/tails'

/** How one selection differs from the truth. */
export interface Mistakes {
  readonly missed: number
  readonly spurious: number
}

export interface Recovery {
  readonly replicates: number
  /** The share of replicates in which the selection is not exactly the relevant set. */
  readonly errorRate: number
  /** Wilson's 95% interval for it. */
  readonly errorInterval: readonly [number, number]
  /** The share in which some relevant variable is missed. */
  readonly missRate: number
  /** The share in which some irrelevant variable is selected. */
  readonly falseRate: number
  /** The mean number of variables missed or wrongly selected. */
  readonly hamming: number
}

export function scoreSelection<Variable>(
  selected: Iterable<Variable>,
  truth: ReadonlySet<Variable>,
): Mistakes {
  const chosen = [...selected]
  const right = chosen.filter((variable) => truth.has(variable)).length
  return { missed: truth.size - right, spurious: chosen.length - right }
}

export function summarizeRecovery(runs: readonly Mistakes[]): Recovery {
  const replicates = runs.length
  const meanOf = (measure: (run: Mistakes) => number | boolean) =>
    runs.reduce((sum, run) => sum + Number(measure(run)), 0) / replicates
  const errorRate = meanOf(({ missed, spurious }) => missed + spurious > 0)
  const shrinkage = normalQuantile(0.025) ** 2 / replicates
  const centre = (errorRate + shrinkage / 2) / (1 + shrinkage)
  const half =
    Math.sqrt(shrinkage * errorRate * (1 - errorRate) + shrinkage ** 2 / 4) / (1 + shrinkage)
  return {
    replicates,
    errorRate,
    errorInterval: [errorRate > 0 ? centre - half : 0, errorRate < 1 ? centre + half : 1],
    missRate: meanOf(({ missed }) => missed > 0),
    falseRate: meanOf(({ spurious }) => spurious > 0),
    hamming: meanOf(({ missed, spurious }) => missed + spurious),
  }
}
