import { sum } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import type { Parameters, Structure } from '../em/component'
import { clamp } from '../numbers'
import { effortOf, workOf } from './effort'
import { byMerit, canSupport, type Fit, fitFromMemberships, isSound, refit } from './fit'
import { rematchLevels } from './levels'
import { type Move, type NoiseRange, noiseMoves, rankMoves, supportMoves } from './moves'
import { edited, keyOf, penaltyOf, picksWhole } from './structure'

/** Predictions hold the memberships fixed, so they understate gains and overstate losses. */
const OPTIMISM = 1.6
/** Single edits that are tried although their predicted gain falls short. */
const LONG_SHOTS = 3
/** Multiplications that one exact look at the outside variables may take. */
const EXACT_BUDGET = 3e6
const LEAST_OUTSIDERS = 6
/** Edits of each kind that are kept for each unit. */
const MOVES = 8
/** Variables that repay less than this share of their cost are dropped together. */
const IDLE = 0.25
/** A step must gain this much, so that rounding error cannot choose one. */
const LEAST_GAIN = 1e-3
const TOLERANCE = 0.02
const ITERATIONS = { least: 8, most: 30 }
const MOST_REFITS = 400
const MOST_WORK = 1e10
/** This far behind its rival, or out of work, a climb gets only its last chances. */
const HOPELESS = 15
const LAST_CHANCES = 8

export interface ClimbOptions {
  /** The kinds of noise to try; by default the start's stays. */
  readonly noise?: NoiseRange
  readonly fixedSupport?: boolean
  /** The score of the best model with any number of groups. */
  readonly rival?: number
  /** The most refits. */
  readonly refits?: number
  /** The most EM iterations in a refit. */
  readonly iterations?: number
}

const net = ({ gain, cost }: Move) => gain - cost
const hope = ({ gain, cost }: Move) => (gain > 0 ? gain * OPTIMISM : gain / OPTIMISM) - cost

/** Dropping the idle variables, then every unit's best edit at once, then the likeliest edits alone. */
function supportProposals(frame: Frame, fit: Fit, isJoint: boolean): Structure[] {
  const { study } = frame
  const { support, groups } = fit.structure
  const products = groups * sum(support.map(({ length }) => length + 3))
  const affordable = EXACT_BUDGET / (products * (study.weights.length + 100))
  const outsiders = Math.floor(clamp(affordable, LEAST_OUTSIDERS, 1000))
  const units = supportMoves(frame, fit, { isJoint, outsiders, swaps: true }, MOVES)
  const batch = units
    .flatMap((moves) => moves.toSorted((a, b) => net(b) - net(a)).slice(0, 1))
    .filter((move) => net(move) > 0)
    .sort((a, b) => net(b) - net(a))
  const singles = units
    .flat()
    .filter((move) => hope(move) > (move.cost === 0 ? -1 : 0))
    .sort((a, b) => hope(b) - hope(a))
    .slice(0, LONG_SHOTS)
  const idle = units.flat().filter(({ add, gain, cost }) => add === undefined && gain > IDLE * cost)
  const batches = [idle, batch, batch.slice(0, batch.length >> 2)].filter(
    ({ length }) => length > 1,
  )
  return [...batches, ...singles.map((move) => [move])].map((edits) =>
    edited(study, fit.structure, edits),
  )
}

/**
 * Local search over the ranks, the support and the noise, for one number of groups. It takes the
 * first neighbour that lowers the score, and returns every model that it fits.
 */
export function climb(
  frame: Frame,
  from: Parameters,
  start: Structure,
  options: ClimbOptions,
): Fit[] {
  const { study } = frame
  const { refits = MOST_REFITS, fixedSupport, rival = Infinity } = options
  const stopFor = (structure: Structure) => {
    const share = Math.sqrt(effortOf(study, structure))
    const iterations = options.iterations ?? Math.max(ITERATIONS.most * share, ITERATIONS.least)
    return { iterations, tolerance: TOLERANCE / share }
  }
  const opening = stopFor(start)
  const first = refit(frame, from, start, { ...opening, iterations: 2 * opening.iterations })
  if (!first) return []
  const fits = new Map<string, Fit | undefined>([[keyOf(start), first]])
  let best = first
  let work = 0
  const isInRace = () => best.score < rival + HOPELESS && work < MOST_WORK
  const hasBudget = () => fits.size <= refits && (fits.size <= LAST_CHANCES || isInRace())

  function accept(fit: Fit | undefined): boolean {
    if (!fit || byMerit({ ...fit, score: fit.score + LEAST_GAIN }, best) >= 0) return false
    best = fit
    return true
  }

  function improve(proposals: readonly Structure[]): boolean {
    for (const structure of proposals) {
      const key = keyOf(structure)
      if (fits.has(key) || !hasBudget() || !canSupport(study, structure)) continue
      const target = isSound(best)
        ? penaltyOf(study, structure, best.sizes) - best.score
        : undefined
      const fit = refit(frame, best, structure, { ...stopFor(structure), target })
      fits.set(key, fit)
      work += (fit?.iterations ?? 1) * workOf(study, structure)
      if (accept(fit)) return true
    }
    return false
  }

  function rematch(): boolean {
    const { structure } = best
    if (!isInRace() || !rematchLevels(frame, best)) return false
    const fit = fitFromMemberships(
      frame,
      structure,
      { ...best, components: [] },
      stopFor(structure),
    )
    work += (fit?.iterations ?? 1) * workOf(study, structure)
    if (!accept(fit)) return false
    fits.set(keyOf(structure), best)
    return true
  }

  const neighbourhoods = [
    rematch,
    () => improve(rankMoves(study, best)),
    () => !fixedSupport && !start.ranks && improve(supportProposals(frame, best, false)),
    () => options.noise && improve(noiseMoves(options.noise, best.structure)),
    () =>
      !fixedSupport && picksWhole(best.structure) && improve(supportProposals(frame, best, true)),
  ]
  for (let turn = 0, idle = 0; idle++ < neighbourhoods.length; turn++) {
    while (hasBudget() && neighbourhoods[turn % neighbourhoods.length]()) idle = 1
  }
  return [...fits.values()].flatMap((fit) => fit ?? [])
}
