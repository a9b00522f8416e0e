import { type Context, createRandom, DEFAULT_SEED } from '@vs/core'
import { formatCount } from '@vs/core/text'
import type { Study } from '../data/study'
import { takeUnits, unitStudy } from '../data/subjects'
import { ascending } from '../numbers'
import type { Climb } from './climb'
import { SAMPLES } from './effort'
import { explore, tryDiffuse } from './explore'
import { Explorer, type Plan, type Report } from './explorer'
import { dropGroup, mergeComponents } from './fewer-groups'
import { addGroup } from './more-groups'
import { pairCount } from './structure'
import { pathTask } from './tasks'

const MOST_ROWS_FOR_WIDTH = 5000
const ROWS_PER_LEVEL = 5
const MOST_CELLS_FOR_PATH = 2e7
const PATH = { steps: 25, penalisedIterations: 1, refitIterations: 4 }

/** Nested random samples of growing size, ending with the whole Study. The first has rows enough for the table's width. */
function samplesOf(study: Study, seed: number): Study[] {
  const rows = study.weights.length
  const levels = study.columns.reduce((most, { levels = [] }) => Math.max(most, levels.length), 0)
  const first = Math.max(
    SAMPLES.first,
    Math.min(2 * study.terms.length, MOST_ROWS_FOR_WIDTH),
    ROWS_PER_LEVEL * levels,
  )
  const sizes: number[] = []
  for (let size = first; (size === first ? 2 : 4) * size < rows; size *= SAMPLES.growth)
    sizes.push(size)
  const units = unitStudy(study).weights.length
  const counts = sizes
    .map((size) => Math.max(Math.round((size * units) / rows), SAMPLES.leastUnits))
    .filter((count, i, all) => 2 * count < units && count !== all[i - 1])
  const order = createRandom(seed, 'rows').sample(units, counts.at(-1) ?? 0)
  return [...counts.map((count) => takeUnits(study, order.slice(0, count).sort(ascending))), study]
}

/** Takes the best fits to a sample on to a larger one. */
async function enlarge(small: Explorer, large: Explorer): Promise<void> {
  const hasStarts = large.study.weights.length <= SAMPLES.longestWithStarts
  const { frontier, best } = small
  const isNear = ({ score }: typeof best) => score < best.score + small.study.size / 20
  await large.climb(
    small.leaders.flatMap((from): Climb | [] => {
      const distance = from.structure.groups - frontier
      if (distance === 0 || (distance < 0 && isNear(from))) return { from }
      if (!hasStarts && Math.abs(distance) > 1) return []
      return { from, reach: 'nothing', iterations: distance === 1 ? 3 : 1 }
    }),
  )
  if (frontier === 1 && large.plan.procedure !== 'rank') await tryDiffuse(large)
  if (large.frontier !== frontier) await large.climb([{ from: large.best }])
  if (!hasStarts) return
  for (let groups = large.frontier + 1; groups === large.frontier + 1; groups++) {
    if (groups <= large.plan.mostGroups) await addGroup(large, groups, 1, 1)
  }
  await mergeComponents(large)
  // On the way to a new group, one that was not needed may have come in.
  for (
    let groups = large.frontier - 1;
    groups >= frontier && groups === large.frontier - 1;
    groups--
  )
    await dropGroup(large, groups)
}

/** The lasso path from the best fit's memberships gives the large models that calibrate a slope. */
async function addPath(explorer: Explorer): Promise<void> {
  const { study, collection } = explorer
  const rows = study.weights.length
  const seed = collection.bestWith(explorer.frontier)
  if (!seed || rows > SAMPLES.longestWithStarts || rows * study.terms.length > MOST_CELLS_FOR_PATH)
    return
  const path = {
    ...PATH,
    seed,
    like: seed.structure,
    mostPairs: 3 * pairCount(seed.structure) + 30,
  }
  collection.add((await explorer.run(pathTask, [path])).flat())
  const best = collection.bestWith(seed.structure.groups)
  if (best && best.score < seed.score - 1) await explorer.climb([{ from: best }])
}

/** Starts and local search for each K, on ever larger samples. */
export async function fullSearch(
  study: Study,
  plan: Plan,
  context: Context,
  report: Report,
): Promise<Explorer> {
  const samples = samplesOf(study, context.seed ?? DEFAULT_SEED)
  const share = 0.9 / samples.length
  let explorer = new Explorer(samples[0], plan, context)
  await explore(explorer, (fraction, stage) => report(share * fraction, stage))
  for (const [index, sample] of samples.slice(1).entries()) {
    report(share * (index + 1), `${formatCount(sample.weights.length)} rows`)
    const large = new Explorer(sample, plan, context, explorer.startCounts)
    await enlarge(explorer, large)
    explorer = large
  }
  const needsSlope = study.parts.length === 0 || (plan.criterion && !plan.criterion.penalty)
  if (needsSlope && plan.hasPath) await addPath(explorer)
  return explorer
}
