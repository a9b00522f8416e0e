import { type Context, createRandom, DEFAULT_SEED } from '@vs/core'
import { formatCount } from '@vs/core/text'
import { type Study, subsample } from '../data/study'
import { ascending } from '../numbers'
import { advance, explore } from './explore'
import { Explorer } from './explorer'
import type { Plan, Report } from './plan'

/** Starts run on at least this many rows, or on all of them if there are under twice as many. */
const FIRST_ROWS = { least: 800, perGroup: 160, mostForWidth: 5000 }
const GROWTH = 8
/** Up to here, a larger sample gets starts of its own, for groups too faint for the last, and a path. */
export const MOST_ROWS_FOR_STARTS = 60_000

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

/** Starts and local search for each K, on ever larger samples. */
export async function searchSamples(study: Study, plan: Plan, context: Context, report: Report) {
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
