import type { Random } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { GaussianComponent } from '../components/gaussian/form'
import { PenalisedModels } from '../components/gaussian/penalised'
import type { Structure } from '../em/component'
import { fullRank } from '../em/dimension'
import { type Run, runEm } from '../em/loop'
import { eStep, posteriorOf } from '../em/posterior'
import { union } from '../numbers'
import { assess, expand, type Fit, fitFrom } from './fit'
import { scatter } from './partitions'
import { factorsOf, type Search } from './size'
import { canSupport } from './soundness'
import { edited, keyOf, pairCount, simplestStructure, withGroups } from './structure'

/** The grid ends where noise variables have long since entered: at this many times 1/√n. */
const SMALLEST_LAMBDA = 0.2
const PAPER_STARTS = 10
const ONE_STEP = { iterations: 1, tolerance: 0 }

export interface Path {
  /** Its memberships start each λ. By default, the best penalised mixture from random partitions. */
  readonly seed?: Fit
  /** The number of groups, the noise and the ranks of the refits. */
  readonly like: Structure
  /** How many values of λ. */
  readonly steps: number
  /** The most EM iterations, with the penalty and in each refit. */
  readonly penalisedIterations: number
  readonly refitIterations: number
  /** The path ends when its support has more pairs than this. */
  readonly mostPairs: number
}

const bareStructure = ({ study, models }: Search, groups: number) =>
  withGroups(study, simplestStructure(study, models), groups)

/** A pair is in J when any group uses it. Lasso-Rank keeps whole predictors. */
function structureOf(
  { study }: Search,
  lasso: PenalisedModels,
  run: Run,
  like: Structure,
): Structure {
  const pairs = like.support.map((_, m) =>
    union([
      study.forced,
      ...run.components.map(({ regressions }) => lasso.variablesOf(regressions[m])),
    ]),
  )
  const structure = edited(
    study,
    { ...like, ranks: undefined, support: like.ranks ? pairs.map(() => union(pairs)) : pairs },
    [],
  )
  return {
    ...structure,
    ranks: like.ranks?.map((rank) => Math.min(rank, fullRank(study, structure))),
  }
}

/** The penalised mixture with the best objective among random partitions. */
export function bestPenalisedFit(
  search: Search,
  settings: { groups: number; lambda: number; starts: number; tolerance: number },
  random: Random,
): Fit | undefined {
  const { groups, lambda, starts, tolerance } = settings
  const { frame } = search
  return frame.space.scoped(() => {
    const lasso = new PenalisedModels(frame)
    const [model, bare] = [lasso.at(lambda), bareStructure(search, groups)]
    const runs = range(groups === 1 ? 1 : starts).flatMap(() =>
      frame.scoped(() => {
        const memberships = frame.matrix(groups)
        scatter({ frame, random, memberships })
        const start = fitFrom(
          search,
          { posterior: posteriorOf(frame, memberships) },
          bare,
          ONE_STEP,
        )
        return (
          (start && runEm(frame, model, bare, start, { iterations: 30, tolerance: 0.1 })?.run) ?? []
        )
      }),
    )
    const [best] = runs.sort((a, b) => b.objective - a.objective)
    const origin = best && { ...best, posterior: eStep(frame, model, best) }
    const ended = origin && runEm(frame, model, bare, origin, { iterations: 500, tolerance })
    return (
      ended &&
      assess(search, structureOf(search, lasso, ended.run, bare), ended.run, ended.posterior).fit
    )
  })
}

/**
 * Follows the penalised path and refits each distinct support without penalty. Each λ starts from
 * the seed's memberships, which a large λ would wash out.
 */
export function followPath(search: Search, path: Path, random: Random): Fit[] {
  const { frame, study } = search
  const { like, steps } = path
  const { groups } = like
  // Half the level that keeps noise out, so that groups can form around the variables that enter.
  const lambda = Math.sqrt(Math.log(study.terms.length + 1) / (2 * groups * study.size))
  const isFixed = study.predictors.every(
    ({ columns }, j) => columns.length === 0 || study.forced.includes(j),
  )
  const seed =
    path.seed ??
    bestPenalisedFit(search, { groups, lambda, starts: PAPER_STARTS, tolerance: 0.1 }, random)
  if (!seed) return []
  const [start, bare] = [expand(search, seed), bareStructure(search, groups)]
  const empty = fitFrom(search, start, bare, ONE_STEP)
  if (!empty) return []
  return frame.space.scoped(() => {
    const lasso = new PenalisedModels(frame)
    const largest = isFixed
      ? 0
      : lasso.largestLambda(start.posterior, empty.components as GaussianComponent[])
    const ratio = Math.min(SMALLEST_LAMBDA / Math.sqrt(study.size * groups) / largest, 0.1)
    const fits = new Map<string, Fit | undefined>()
    let previous: Run = empty.fit
    const isGoing = (step: number) => {
      const model = lasso.at(1.001 * largest * ratio ** (step / (steps - 1)))
      const ended = runEm(
        frame,
        model,
        bare,
        { ...previous, posterior: start.posterior },
        { iterations: path.penalisedIterations, tolerance: 0.1 },
      )
      if (!ended) return true
      previous = ended.run
      const structure = structureOf(search, lasso, previous, like)
      if (pairCount(structure) > path.mostPairs || !canSupport(search, structure)) return false
      const origin =
        factorsOf(search, like) > 0 ? start : { ...previous, posterior: ended.posterior }
      const key = keyOf(structure)
      if (!fits.has(key))
        fits.set(
          key,
          fitFrom(search, origin, structure, { iterations: path.refitIterations, tolerance: 0.05 })
            ?.fit,
        )
      return true
    }
    range(isFixed ? 1 : steps).every((step) => frame.scoped(() => isGoing(step)))
    return [...fits.values()].flatMap((fit) => fit ?? [])
  })
}
