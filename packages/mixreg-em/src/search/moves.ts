import { sum } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import type { Study } from '../data/study'
import type { Noise, Structure } from '../em/component'
import { largest } from '../numbers'
import type { Fit } from './fit'
import { type Breadth, gainsOf, type UnitGains } from './gains'
import { type Edit, edited, fullRank, noiseDimension, penaltyOf, picksWhole } from './structure'

/** An edit, what it is predicted to gain in log-likelihood, and what it adds to the penalty. */
export interface Move extends Edit {
  readonly gain: number
  readonly cost: number
}

/** The indices of the `count` largest values, of any sign. */
const top = (values: readonly number[], count: number) =>
  largest(
    values.map((value) => (value > 0 ? 1 + value : 1 / (1 - value))),
    count,
  )

function editsOf(study: Study, unit: UnitGains, count: number): (Edit & { gain: number })[] {
  const { responses, members, outsiders, adding, dropping, swapping } = unit
  const ifFree = (member: number, gain: number) =>
    study.forced.includes(member) ? -Infinity : gain
  const perColumn = adding.map((gain, i) => gain / study.variables[outsiders[i]].columns.length)
  const drops = dropping.map((gain, j) => ifFree(members[j], gain))
  const swaps = swapping.map((gain, at) => ifFree(members[at % members.length], gain || -Infinity))
  return [
    ...top(perColumn, count).map((i) => ({ responses, add: outsiders[i], gain: adding[i] })),
    ...top(drops, count).map((j) => ({ responses, drop: members[j], gain: dropping[j] })),
    ...top(swaps, count).map((at) => ({
      responses,
      add: outsiders[Math.floor(at / members.length)],
      drop: members[at % members.length],
      gain: swapping[at],
    })),
  ]
}

/** The most promising edits of the support: up to `count` of each kind for each unit. */
export function supportMoves(frame: Frame, fit: Fit, breadth: Breadth, count: number): Move[][] {
  const { study } = frame
  const { structure, sizes } = fit
  const penalty = fit.score + fit.earned
  const users = (variable: number) =>
    structure.support.filter((own) => own.includes(variable)).length
  // Edits of variables of one kind cost about the same, so each kind is worked out once.
  const kindOf = (variable?: number) =>
    variable === undefined
      ? ''
      : `${study.variables[variable].columns.length}:${picksWhole(structure) && users(variable)}`
  const costs = new Map<string, number>()
  const costOf = (edit: Edit) => {
    const key = `${kindOf(edit.add)}/${kindOf(edit.drop)}`
    const cost =
      costs.get(key) ?? penaltyOf(study, edited(study, structure, [edit]), sizes) - penalty
    costs.set(key, cost)
    return cost
  }
  return gainsOf(frame, fit, breadth).map((unit) =>
    editsOf(study, unit, count).map((edit) => ({ ...edit, cost: costOf(edit) })),
  )
}

/** Each group's predicted best rank at once, then one group at a time by one. */
export function rankMoves(study: Study, fit: Fit): Structure[] {
  const { structure } = fit
  const { ranks } = structure
  if (!ranks) return []
  const most = fullRank(study, structure)
  const withRank = (k: number, rank: number) => ({ ...structure, ranks: ranks.with(k, rank) })
  const predicted = fit.components.map(({ rankGains = [] }, k) => {
    const scores = Array.from(
      { length: most + 1 },
      (_, rank) => penaltyOf(study, withRank(k, rank), fit.sizes) - sum(rankGains.slice(0, rank)),
    )
    return scores.indexOf(Math.min(...scores))
  })
  const steps = ranks.flatMap((rank, k) =>
    [rank - 1, rank + 1]
      .filter((next) => next >= 0 && next <= most)
      .map((next) => withRank(k, next)),
  )
  return [{ ...structure, ranks: predicted }, ...steps]
}

/** Which kinds of noise may compete. `always` means that Gaussian diagonal noise may not. */
export interface NoiseRange {
  readonly heavyTails: 'never' | 'maybe' | 'always'
  readonly factors: 'never' | 'maybe' | 'always'
}

/** With as many parameters as any covariance, take the q − 1 factors that can reach any. */
function withFactors(tails: Noise['tails'], factors: number, responses: number): Noise {
  const [own, full] = [factors, responses - 1].map((count) =>
    noiseDimension({ tails, factors: count }, responses),
  )
  return { tails, factors: factors > 0 && own === full ? responses - 1 : factors }
}

export const simplestNoise = ({ heavyTails, factors }: NoiseRange, responses: number) =>
  withFactors(heavyTails === 'always' ? 'row' : 'gaussian', Number(factors === 'always'), responses)

export function withHeavyTails(structure: Structure): Structure {
  const { tails, factors } = structure.noise
  return { ...structure, noise: { tails: tails === 'gaussian' ? 'row' : tails, factors } }
}

/** Whether the range allows this noise, and the noise is a model of its own on this Structure. */
function allows(
  allowed: NoiseRange,
  { noise: { tails, factors }, support, ranks }: Structure,
): boolean {
  return (
    allowed.heavyTails !== (tails === 'gaussian' ? 'always' : 'never') &&
    allowed.factors !== (factors === 0 ? 'always' : 'never') &&
    factors >= 0 &&
    factors < support.length &&
    (tails !== 'cell' || (support.length > 1 && factors === 0 && !ranks))
  )
}

/** The neighbouring kinds of noise. A few factors cannot make responses oppose one another, so any covariance is one. */
export function noiseMoves(allowed: NoiseRange, structure: Structure): Structure[] {
  const { tails, factors } = structure.noise
  const responses = structure.support.length
  const shared = tails === 'cell' ? 'row' : tails
  const counts =
    factors === responses - 1
      ? [0, 1, 2, responses >> 2].filter((count) => count < factors)
      : [Math.floor(1.5 * factors), factors + 1, factors - 1, responses - 1]
  const noises = [
    ...counts
      .filter((count) => count !== factors)
      .map((count) => withFactors(shared, count, responses)),
    ...(['gaussian', 'row', 'cell'] as const).map((other) => ({ tails: other, factors })),
  ]
  return noises.map((noise) => ({ ...structure, noise })).filter((next) => allows(allowed, next))
}
