import { InputError } from '@vs/core'
import { logChoose, range, sum } from '@vs/core/numeric'
import { guardPenalty, type ModelSize } from '@vs/slope-heuristic'
import type { Study } from '../data/study'
import { GAUSSIAN, type Noise, type Structure } from '../em/component'
import { ascending } from '../numbers'

/** Names a model of the collection. */
export function keyOf({ groups, support, ranks, noise }: Structure): string {
  const slopes = ranks ? `${support[0]}/${ranks.toSorted(ascending)}` : support.join(';')
  return `${groups}/${noise.tails}/${noise.factors}/${slopes}`
}

/** One Gaussian group, on the forced variables alone. */
export function simplestStructure(study: Study): Structure {
  const slopes = widthOf(study, study.forced)
  if (slopes + 2 > Math.min(study.size, study.weights.length)) {
    throw new InputError(`Too few rows for the ${slopes} slopes that every equation must hold.`)
  }
  return { groups: 1, support: study.responses.map(() => study.forced), noise: GAUSSIAN }
}

/** How many slopes these variables bring to one regression. */
export function widthOf(study: Study, variables: readonly number[]): number {
  let width = 0
  for (const variable of variables) width += study.variables[variable].columns.length
  return width
}

/** |J|, or the number of predictors under a rank constraint. */
export const pairCount = (structure: Structure) =>
  sum(unitsOf(structure).map(({ members }) => members.length))

export const fullRank = (study: Study, { support }: Structure) =>
  Math.min(widthOf(study, support[0]), support.length)

/** A variable that enters or leaves the equations of some responses. */
export interface Edit {
  readonly responses: readonly number[]
  readonly add?: number
  readonly drop?: number
}

export function edited(study: Study, structure: Structure, edits: readonly Edit[]): Structure {
  const support = [...structure.support]
  for (const { responses, add, drop } of edits) {
    for (const m of responses) {
      const kept = support[m].filter((variable) => variable !== drop && variable !== add)
      support[m] = add === undefined ? kept : [...kept, add].sort(ascending)
    }
  }
  const next = { ...structure, support }
  if (!structure.ranks) return next
  const most = fullRank(study, next)
  const least = Number(structure.ranks.every((rank) => rank === 0))
  return { ...next, ranks: structure.ranks.map((rank) => Math.min(Math.max(rank, least), most)) }
}

/** Responses that gain or lose a variable together, and the variables that they all have. */
export interface Unit {
  readonly responses: readonly number[]
  readonly members: readonly number[]
}

/** All the responses as one unit if `isJoint`, or else each alone. */
export function unitsOf({ support, ranks }: Structure, isJoint = ranks !== undefined): Unit[] {
  if (!isJoint) return support.map((members, m) => ({ responses: [m], members }))
  const members = support[0].filter((variable) => support.every((own) => own.includes(variable)))
  return [{ responses: range(support.length), members }]
}

/**
 * Whether a predictor may be picked for all the responses at once. Under correlated noise, the
 * factors absorb an effect that the responses share, and no single equation then shows it.
 */
export const picksWhole = ({ ranks, noise, support }: Structure) =>
  ranks !== undefined || (noise.factors > 0 && support.length > 2)

/** The free parameters of one group's noise. */
export function noiseDimension({ tails, factors }: Noise, responses: number): number {
  const covariance = responses * (factors + 1) - (factors * (factors - 1)) / 2
  const degrees = { gaussian: 0, row: 1, cell: responses }[tails]
  return Math.min(covariance, (responses * (responses + 1)) / 2) + degrees
}

/** D */
export function dimensionOf(study: Study, { groups, support, ranks, noise }: Structure): number {
  const responses = support.length
  const slopes = ranks
    ? sum(ranks.map((rank) => rank * (widthOf(study, support[0]) + responses - rank)))
    : groups * sum(support.map((variables) => widthOf(study, variables)))
  const intercepts = study.intercept ? responses : 0
  const gates = (groups - 1) * (1 + widthOf(study, study.membership))
  return slopes + groups * (intercepts + noiseDimension(noise, responses)) + gates
}

/** How many degrees of freedom each response's equation takes from a group. */
export function regressorCounts(study: Study, { support, noise }: Structure): number[] {
  return support.map(
    (variables) => widthOf(study, variables) + Number(study.intercept) + noise.factors,
  )
}

/**
 * The s-th regressor of a group of n rows gains n/(n − s) times what it would with many rows.
 * This is that ratio's mean over the model's parameters.
 */
function smallSampleFactor(study: Study, structure: Structure, sizes: readonly number[]): number {
  // On average half the regressors come before a given one. Reweighting rows overfits a little more.
  const spent = structure.noise.tails === 'gaussian' ? 0.5 : 0.6
  let [total, weight] = [0, 0]
  for (const count of regressorCounts(study, structure)) {
    for (const size of sizes) {
      total += (count + 1) / Math.max(1 - (count * spent + 1) / size, 0.1)
      weight += count + 1
    }
  }
  return total / weight
}

/** What a Criterion needs to know of a model whose groups have these sizes. */
export function sizeOf(study: Study, structure: Structure, sizes: readonly number[]): ModelSize {
  const free = study.variables.length - study.forced.length
  const responses = structure.support.length
  const whole = picksWhole(structure)
    ? unitsOf(structure, true)[0].members.length - study.forced.length
    : 0
  const pairs = sum(structure.support.map(({ length }) => length - study.forced.length - whole))
  const choices = [
    { among: free, picked: whole },
    { among: (free - whole) * responses, picked: pairs },
  ]
  const logCounts = choices.map(({ among, picked }) =>
    logChoose(among, Math.min(picked, Math.floor(among / 2))),
  )
  return {
    dimension: dimensionOf(study, structure),
    logMultiplicity: sum(logCounts),
    // The last predictor left is not picked from among others.
    picks: sum(choices.map(({ among, picked }) => Math.min(picked, Math.max(among - 1, 0)))),
    smallSampleFactor: smallSampleFactor(study, structure, sizes),
  }
}

/** The penalty that steers the search, whichever Criterion chooses in the end. */
export function penaltyOf(study: Study, structure: Structure, sizes: readonly number[]): number {
  return guardPenalty(sizeOf(study, structure, sizes), { rows: study.size })
}
