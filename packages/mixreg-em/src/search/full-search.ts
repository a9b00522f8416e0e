import { type Context, runTasks } from '@vs/core'
import type { Study } from '../data/study'
import type { Explorer } from './explorer'
import type { Found, Plan, Report } from './plan'
import { MOST_ROWS_FOR_STARTS, searchSamples } from './samples'
import { searchWithoutStrays } from './strays'
import { pairCount } from './structure'
import { pathTask } from './tasks'

const MOST_CELLS_FOR_PATH = 2e7
const PATH = { steps: 25, penalisedIterations: 1, refitIterations: 4 }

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
