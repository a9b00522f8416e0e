import type { Random } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import type { Parameters, Structure } from '../em/component'
import { expect, type Run, runEm } from '../em/loop'
import { PenalisedModels } from '../em/penalised'
import { union } from '../numbers'
import { assess, canSupport, type Fit, fitFromMemberships, NO_PARAMETERS, refit } from './fit'
import { scatter } from './partitions'
import { fullRank, keyOf, pairCount, simplestStructure } from './structure'

/** The grid ends where noise variables have long since entered: at this many times 1/√n. */
const SMALLEST_LAMBDA = 0.2

export interface PathEffort {
  /** How many values of λ. */
  readonly steps: number
  /** The most EM iterations, with the penalty and in each refit. */
  readonly penalisedIterations: number
  readonly refitIterations: number
  /** The path ends when its support has more pairs than this. */
  readonly mostPairs: number
}

/** The penalised mixture with the best objective among random partitions. */
export function bestPenalisedFit(
  frame: Frame,
  settings: { groups: number; lambda: number; starts: number; tolerance: number },
  random: Random,
): Fit | undefined {
  const { groups, lambda, starts, tolerance } = settings
  const { study, space } = frame
  return space.scoped(() => {
    const models = new PenalisedModels(frame)
    const model = models.at(lambda)
    const bare = { ...simplestStructure(study), groups }
    const runs = range(groups === 1 ? 1 : starts).flatMap(() => {
      scatter({ frame, random, groups })
      const start = fitFromMemberships(frame, bare, NO_PARAMETERS, {
        iterations: 1,
        tolerance: 0,
      })
      return (start && runEm(frame, groups, model, start, { iterations: 30, tolerance: 0.1 })) ?? []
    })
    const [best] = runs.sort((a, b) => b.objective - a.objective)
    if (!best) return undefined
    expect(frame, best)
    const run = runEm(frame, groups, model, best, { iterations: 500, tolerance }) ?? best
    return assess(frame, structureOf(frame, models, run, bare), run)
  })
}

/** A pair is in J when any group uses it. Lasso-Rank keeps whole predictors. */
function structureOf(frame: Frame, models: PenalisedModels, run: Run, like: Structure): Structure {
  const { study } = frame
  const support = like.support.map((_, m) =>
    union([
      study.forced,
      ...run.components.map(({ regressions }) => models.variablesOf(regressions[m])),
    ]),
  )
  if (!like.ranks) return { ...like, support }
  const whole = union(support)
  const structure = { ...like, support: support.map(() => whole) }
  return {
    ...structure,
    ranks: like.ranks.map((rank) => Math.min(rank, fullRank(study, structure))),
  }
}

/**
 * Follows the penalised path and refits each distinct support without penalty, with the noise and
 * ranks of `like`. Each λ starts from the seed's memberships, which a large λ would wash out.
 */
export function followPath(
  frame: Frame,
  seed: Parameters,
  like: Structure,
  effort: PathEffort,
): Fit[] {
  const { study, space } = frame
  const bare = { ...simplestStructure(study), groups: like.groups }
  const empty = refit(frame, seed, bare, { iterations: 1, tolerance: 0 })
  if (!empty) return []
  if (study.variables.length === study.forced.length) {
    const only = {
      ...like,
      support: bare.support,
      ranks: like.ranks?.map(() => fullRank(study, bare)),
    }
    const fit = refit(frame, seed, only, { iterations: effort.refitIterations, tolerance: 0.05 })
    return fit ? [fit] : []
  }
  return space.scoped(() => {
    const models = new PenalisedModels(frame)
    expect(frame, seed)
    const largest = models.largestLambda(empty.components)
    const ratio = Math.min(SMALLEST_LAMBDA / Math.sqrt(study.size * like.groups) / largest, 0.1)
    const fits = new Map<string, Fit | undefined>()
    let previous: Run = empty
    for (const step of range(effort.steps)) {
      expect(frame, seed)
      const model = models.at(1.001 * largest * ratio ** (step / (effort.steps - 1)))
      const stop = { iterations: effort.penalisedIterations, tolerance: 0.1 }
      previous = runEm(frame, like.groups, model, previous, stop) ?? previous
      const structure = structureOf(frame, models, previous, like)
      if (pairCount(structure) > effort.mostPairs || !canSupport(study, structure)) break
      if (fits.has(keyOf(structure))) continue
      const from = like.noise.factors > 0 ? seed : previous
      fits.set(
        keyOf(structure),
        refit(frame, from, structure, { iterations: effort.refitIterations, tolerance: 0.05 }),
      )
    }
    return [...fits.values()].flatMap((fit) => fit ?? [])
  })
}
