import { type Context, createRandom, DEFAULT_SEED, formatCount, range, runTasks } from '@vs/core'
import { frameOf } from '../data/frame'
import { type Study, subsample } from '../data/study'
import { ascending } from '../numbers'
import { advance, explore } from './explore'
import { Explorer, SAME_FIT } from './explorer'
import { type Fit, isSound, refit } from './fit'
import { withHeavyTails } from './moves'
import type { Found, Plan, Report } from './plan'
import { leastGroupSize } from './soundness'
import { straysOf } from './strays'
import { pairCount, regressorCounts } from './structure'
import { pathTask } from './tasks'

/** Starts run on at least this many rows, or on all of them if there are under twice as many. */
const FIRST_ROWS = { least: 800, perGroup: 160, mostForWidth: 5000 }
const GROWTH = 8
/** Up to here, a larger sample gets starts of its own, for groups too faint for the last, and a path. */
const MOST_ROWS_FOR_STARTS = 60_000
const MOST_CELLS_FOR_PATH = 2e7
const PATH = { steps: 25, penalisedIterations: 1, refitIterations: 4 }

/** Nested random samples of growing size, ending with the whole Study. */
function samplesOf(study: Study, seed: number): Study[] {
  const rows = study.weights.length
  const first = Math.max(
    FIRST_ROWS.least,
    FIRST_ROWS.perGroup * study.mostGroups,
    Math.min(2 * study.terms.length, FIRST_ROWS.mostForWidth),
  )
  const sizes: number[] = []
  for (let size = first; (size === first ? 2 : 4) * size < rows; size *= GROWTH) sizes.push(size)
  const order = createRandom(seed, 'rows').sample(rows, sizes.at(-1) ?? 0)
  return [...sizes.map((size) => subsample(study, order.slice(0, size).sort(ascending))), study]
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
  if (!hasStarts) return
  await advance(large, large.frontier + 1, 1)
  // On the way to a new group, one that was not needed may have come in.
  for (let groups = large.frontier - 1; groups > frontier; groups--) {
    await large.dropGroup(groups)
    if (large.frontier > groups) break
  }
}

/** The lasso path from the best fit's memberships gives the large models that calibrate a slope. */
async function addPath(explorer: Explorer, context: Context): Promise<void> {
  const { study, collection } = explorer
  const rows = study.weights.length
  const [seed] = collection.withGroups(explorer.frontier)
  if (!seed || rows > MOST_ROWS_FOR_STARTS || rows * study.terms.length > MOST_CELLS_FOR_PATH)
    return
  const path = {
    ...PATH,
    seed,
    like: seed.structure,
    mostPairs: 3 * pairCount(seed.structure) + 30,
  }
  collection.add((await runTasks(context, pathTask, study, [path])).flat())
  const [best] = collection.withGroups(seed.structure.groups)
  if (best.score < seed.score - 1) await explorer.climb([{ from: best }])
}

/** Starts and local search for each K, on ever larger samples. */
async function searchSamples(study: Study, plan: Plan, context: Context, report: Report) {
  const samples = samplesOf(study, context.seed ?? DEFAULT_SEED)
  const share = 1 / samples.length
  let explorer = new Explorer(samples[0], plan.leastGroups, context)
  await explore(explorer, plan, (fraction, stage) => report(share * fraction, stage))
  const { startCounts } = explorer
  for (const [index, sample] of samples.slice(1).entries()) {
    report(share * (index + 0.9), `${formatCount(sample.weights.length)} rows`)
    const large = new Explorer(sample, plan.leastGroups, context)
    await enlarge(explorer, large, plan)
    explorer = large
  }
  return { explorer, startCounts }
}

/** Whether a fit to all the rows is as good, on fewer of them, as the best that they give. */
function holdsUp(fit: Fit, { study, collection }: Explorer): boolean {
  const again = refit(frameOf(study), fit, fit.structure, { iterations: 1, tolerance: 0 })
  return again !== undefined && isSound(again) && again.score < collection.best.score + SAME_FIT
}

/** If a few rows led to this fit, finds the groups without them, and takes them in by heavy tails. */
async function searchWithoutStrays(study: Study, fit: Fit, plan: Plan, context: Context) {
  const strays = plan.noise.heavyTails !== 'never' && straysOf(frameOf(study), fit)
  if (!strays) return undefined
  const others = range(study.weights.length).filter((row) => !strays.rows.has(row))
  const tame = await searchSamples(subsample(study, others), plan, context, () => {})
  const counts = regressorCounts(study, tame.explorer.collection.best.structure)
  if (strays.mostTogether >= leastGroupSize(counts) || holdsUp(fit, tame.explorer)) return undefined
  const explorer = new Explorer(study, plan.leastGroups, context)
  explorer.noise = { ...plan.noise, heavyTails: 'always' }
  await explorer.climb(
    tame.explorer
      .leaders(tame.explorer.frontier)
      .map((from) => ({ from, structure: withHeavyTails(from.structure) })),
  )
  return { ...tame, explorer }
}

/** The search for groups, again if a few rows may have led it astray, and then the lasso path. */
export async function fullSearch(
  study: Study,
  plan: Plan,
  context: Context,
  report: Report,
): Promise<Found> {
  const first = await searchSamples(study, plan, context, report)
  const second = await searchWithoutStrays(study, first.explorer.collection.best, plan, context)
  const { explorer, startCounts } = second ?? first
  report(0.9, 'lasso path')
  await addPath(explorer, context)
  return { fits: explorer.collection.fits, startCounts }
}
