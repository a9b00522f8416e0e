/** Families of functions in the class that are hard to tell apart. Each bounds the minimax error. */
import { logChoose } from '@vs/core/numeric'
import { bisect } from 'simple-statistics'
import { type Ball, ballTable, cube } from './ball-table'
import { errorOfGuess, fano, fanoDivergence } from './fano'
import { orthogonalErrorCurve } from './orthogonal'
import type { CheckedProblem } from './problem'

export type FamilyName = 'orthogonal' | 'fano' | 'ball' | 'cube'

/** Both functions take or give log(nκ), since n may outgrow a double. */
export interface Family {
  readonly name: FamilyName
  readonly description: string
  errorAt(logEnergy: number): number
  /** Below this, the error is above the target. −∞ if it never is. */
  logEnergyFor(error: number): number
}

/** Fano's bound when the divergence is (nκ)^power / e^logScale. */
function fanoFamily(logSets: number, power: number, logScale: number) {
  return {
    errorAt: (logEnergy: number) => fano(Math.exp(power * logEnergy - logScale), logSets),
    logEnergyFor: (error: number) =>
      error < errorOfGuess(logSets)
        ? (Math.log(Math.max(0, fanoDivergence(error, logSets))) + logScale) / power
        : -Infinity,
  }
}

/** One wave for each set of variables. With more than d/2 of them, there would be fewer sets. */
function singleWaves({ d, relevant }: CheckedProblem): Family[] {
  const logSets = logChoose(d, Math.min(relevant, Math.floor(d / 2)))
  const errorOf = orthogonalErrorCurve(logSets)
  const logEnergyFor = (error: number) => {
    if (errorOf(0) <= error) return -Infinity
    // At this shift, even the union bound on the error is below the target.
    const enough = 2 * Math.sqrt(logSets - Math.log(error))
    return (
      2 * Math.log(bisect((shift) => errorOf(shift ** 2) - error, 0, enough, 100, 1e-13 * enough))
    )
  }
  return [
    {
      name: 'orthogonal',
      description: 'one wave on an unknown set of variables, exactly',
      errorAt: (logEnergy) => errorOf(Math.exp(logEnergy)),
      logEnergyFor,
    },
    {
      name: 'fano',
      description: 'the same, by Fano’s inequality',
      ...fanoFamily(logSets, 1, Math.LN2),
    },
  ]
}

/** log((N₁ − N₂)² / N₁). Random signs on these indices are at the divergence (nκ)² / 4 over this. */
export const logSpread = ({ logAll, logBlock }: Omit<Ball, 'ratio'>) => 2 * logBlock - logAll

/** Theorem 4's best admissible budget, among those that can be counted. */
function bestBudget(size: number, ratio: number): number | undefined {
  const table = ballTable(size, ratio)
  let best: number | undefined
  let widest = -Infinity
  for (let budget = 1; budget <= table.reach; budget++) {
    const ball = table.at(budget)
    if (ball.ratio <= ratio && logSpread(ball) > widest) [best, widest] = [budget, logSpread(ball)]
  }
  return best
}

/** Random signs on all the indices of a ball or a cube, on an unknown set of variables. */
function randomSigns({ d, relevant, ratio }: CheckedProblem): Family[] {
  const size = Math.min(relevant, d - 1)
  if (size === 0) return []
  const family = (name: FamilyName, where: string, indices: Ball): Family => ({
    name,
    description: `random signs on the ${where}`,
    ...fanoFamily(logChoose(d, size), 2, Math.log(4) + logSpread(indices)),
  })
  let side = 1
  while (cube(size, side + 1).ratio <= ratio) side++
  const budget = bestBudget(size, ratio)
  return [
    ...(budget ? [family('ball', `ball Σk⁴ ≤ ${budget}`, ballTable(size, ratio).at(budget))] : []),
    family('cube', `cube |k| ≤ ${side}`, cube(size, side)),
  ]
}

export const familiesOf = (problem: CheckedProblem) => [
  ...singleWaves(problem),
  ...randomSigns(problem),
]
