import { type Context, createRandom, DEFAULT_SEED, runTasks } from '@vs/core'
import { frameOf } from '../data/frame'
import { type Study, subsample } from '../data/study'
import type { Structure } from '../em/component'
import { ascending, range, sum, union } from '../numbers'
import { denseStart } from './dense'
import { effortOf } from './effort'
import { Explorer } from './explorer'
import { Collection, type Fit, fitOneGroup } from './fit'
import { type NoiseRange, simplestNoise } from './moves'
import { fullRank, picksWhole, simplestStructure } from './structure'
import { pathTask } from './tasks'

/** Starts run on at least this many rows, or on all of them if there are under twice as many. */
const FIRST_ROWS = 800
const GROWTH = 8
/** Up to here, a larger sample gets starts of its own, for groups too faint for the last, and a path. */
const MOST_ROWS_FOR_STARTS = 60_000
const MOST_CELLS_FOR_PATH = 2e7

export type Procedure = 'mle' | 'rank' | 'auto'

export interface Plan {
  readonly leastGroups: number
  /** `auto` lets reduced rank compete once the noise has proved to be correlated. */
  readonly procedure: Procedure
  readonly noise: NoiseRange
}

type Report = (fraction: number, stage: string) => void

/** The same predictors for every response, at full rank. */
function withRanks(study: Study, structure: Structure): Structure {
  const whole = union(structure.support)
  const shared = { ...structure, support: structure.support.map(() => whole) }
  return { ...shared, ranks: range(structure.groups).map(() => fullRank(study, shared)) }
}

/** Nested random samples of growing size, ending with the whole Study. */
function samplesOf(study: Study, seed: number): Study[] {
  const rows = study.weights.length
  const first = Math.max(FIRST_ROWS, Math.min(2 * study.terms.length, 5000), 160 * study.mostGroups)
  const sizes: number[] = []
  for (let size = first; (size === first ? 2 : 4) * size < rows; size *= GROWTH) sizes.push(size)
  const order = createRandom(seed, 'rows').sample(rows, sizes.at(-1) ?? 0)
  return [...sizes.map((size) => subsample(study, order.slice(0, size).sort(ascending))), study]
}

/** Adds groups for as long as the last one added was worth it. */
async function advance(explorer: Explorer, first: number, mostRounds?: number): Promise<void> {
  const last = () => Math.min(explorer.frontier + 1, explorer.study.mostGroups)
  for (let groups = first; groups <= last(); groups++) await explorer.addGroup(groups, mostRounds)
}

/** Whether a fit's noise is not the one that the first starts assumed. */
function hasOtherNoise({ structure }: Fit, plan: Plan): boolean {
  const { tails, factors } = simplestNoise(plan.noise, structure.support.length)
  return structure.noise.tails !== tails || structure.noise.factors !== factors
}

/** Lets other kinds of noise compete for each K in turn, since wrong noise invents groups. */
async function varyNoise(explorer: Explorer, plan: Plan): Promise<void> {
  const { study } = explorer
  explorer.noise = plan.noise
  for (const from of explorer.leaders(explorer.frontier)) {
    const { best } = explorer.collection
    const { groups } = from.structure
    const inherits = hasOtherNoise(best, plan) && best.structure.groups < groups
    const structure = inherits ? { ...best.structure, groups } : from.structure
    const isCostly = inherits && effortOf(study, structure) < 1
    if (isCostly && groups > explorer.frontier + 1) break
    await explorer.climb(isCostly ? [{ from, structure, rival: best.score }] : [{ from }])
  }
}

/** Turns the best fits into models of reduced rank, which replace the others under Lasso-Rank. */
async function constrainRanks(explorer: Explorer, plan: Plan): Promise<void> {
  const { study, frontier, collection } = explorer
  const isRanked = plan.procedure === 'rank'
  if (!isRanked && (plan.procedure === 'mle' || !picksWhole(collection.best.structure))) return
  const leaders = isRanked ? explorer.leaders() : collection.withGroups(frontier).slice(0, 1)
  if (isRanked) explorer.collection = new Collection()
  await explorer.climb(
    leaders.map((from) => ({
      from,
      structure: withRanks(study, from.structure),
      ...(from.structure.groups > frontier && { rival: -Number.MAX_VALUE }),
    })),
  )
}

/** Finds the groups with the simplest noise, then lets other kinds of noise, and ranks, compete. */
async function explore(explorer: Explorer, plan: Plan, report: Report): Promise<void> {
  const { study } = explorer
  const simplest = {
    ...simplestStructure(study),
    noise: simplestNoise(plan.noise, study.responses.length),
  }
  await explorer.climb([{ from: fitOneGroup(frameOf(study), simplest) }])
  const dense = denseStart(frameOf(study), explorer.collection.best)
  if (dense) await explorer.climb([{ from: dense }])
  for (let groups = 2; groups <= study.mostGroups; groups++) {
    report((0.5 * (groups - 1)) / study.mostGroups, `starts for ${groups} groups`)
    await explorer.addGroup(groups)
  }
  report(0.5, 'kinds of noise')
  await varyNoise(explorer, plan)
  await constrainRanks(explorer, plan)
  report(0.75, 'last starts')
  if (hasOtherNoise(explorer.collection.best, plan))
    await advance(explorer, Math.max(explorer.frontier, 2))
  for (const groups of [explorer.frontier, explorer.frontier - 1]) {
    if (groups >= plan.leastGroups) await explorer.dropGroup(groups)
  }
}

/** Takes the best fits to a sample on to a larger one. */
async function enlarge(small: Explorer, large: Explorer, plan: Plan): Promise<void> {
  const hasStarts = large.study.weights.length <= MOST_ROWS_FOR_STARTS
  const { frontier } = small
  large.noise = plan.noise
  await large.climb(
    small.leaders().map((from) => {
      const distance = from.structure.groups - frontier
      if (distance === 0 || (hasStarts && distance < 0)) return { from }
      return { from, refits: 0, iterations: distance === 1 ? 5 : 2 }
    }),
  )
  if (large.frontier !== frontier) await large.climb([{ from: large.collection.best }])
  if (hasStarts) await advance(large, large.frontier + 1, 1)
}

/** Starts and local search for each K, then the lasso path from the best fit's memberships. */
export async function fullSearch(study: Study, plan: Plan, context: Context, report: Report) {
  const samples = samplesOf(study, context.seed ?? DEFAULT_SEED)
  const share = 1 / samples.length
  let explorer = new Explorer(samples[0], plan.leastGroups, context)
  await explore(explorer, plan, (fraction, stage) => report(share * fraction, stage))
  const { startCounts } = explorer
  for (const [index, sample] of samples.slice(1).entries()) {
    report(share * (index + 0.9), `${sample.weights.length.toLocaleString('en')} rows`)
    const large = new Explorer(sample, plan.leastGroups, context)
    await enlarge(explorer, large, plan)
    explorer = large
  }
  const { collection } = explorer
  const [seed] = collection.withGroups(explorer.frontier)
  const rows = study.weights.length
  if (seed && rows <= MOST_ROWS_FOR_STARTS && rows * study.terms.length <= MOST_CELLS_FOR_PATH) {
    report(0.9, 'lasso path')
    const { support } = seed.structure
    const pairs = seed.structure.ranks
      ? support[0].length
      : sum(support.map(({ length }) => length))
    const effort = {
      steps: 25,
      penalisedIterations: 1,
      refitIterations: 4,
      mostPairs: 3 * pairs + 30,
    }
    const [fits] = await runTasks(context, pathTask, study, [
      { seed, like: seed.structure, ...effort },
    ])
    collection.add(fits)
    const [best] = collection.withGroups(seed.structure.groups)
    if (best.score < seed.score - 1) await explorer.climb([{ from: best }])
  }
  return { fits: collection.fits, startCounts }
}

/** The paper's collection: for each K, the supports on the penalised path from random starts. */
export async function lassoSearch(study: Study, plan: Plan, context: Context, report: Report) {
  const effort = { steps: 60, penalisedIterations: 10, refitIterations: 100, mostPairs: 1e9 }
  const simplest = {
    ...simplestStructure(study),
    noise: simplestNoise(plan.noise, study.responses.length),
  }
  const paths = range(study.mostGroups - plan.leastGroups + 1).map((index) => {
    const groups = plan.leastGroups + index
    const ranks = range(groups).map(() => study.responses.length)
    return { ...effort, like: { ...simplest, groups, ...(plan.procedure === 'rank' && { ranks }) } }
  })
  const onDone = (finished: number) => report((0.9 * finished) / paths.length, 'lasso paths')
  const fits: Fit[] = (await runTasks(context, pathTask, study, paths, { onDone })).flat()
  const explorer = new Explorer(study, plan.leastGroups, context)
  explorer.collection.add(fits)
  if (
    plan.procedure === 'rank' ||
    plan.noise.heavyTails !== 'never' ||
    plan.noise.factors !== 'never'
  ) {
    explorer.noise = plan.noise
    await explorer.climb(fits.map((from) => ({ from, fixedSupport: true })))
  }
  return { fits: explorer.collection.fits, startCounts: explorer.startCounts }
}
