import { type Context, runTasks } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Study } from '../data/study'
import { Explorer } from './explorer'
import { type Found, firstStructure, type Plan, type Report } from './plan'
import { pathTask } from './tasks'

const PATH = {
  steps: 60,
  penalisedIterations: 10,
  refitIterations: 100,
  mostPairs: Number.MAX_SAFE_INTEGER,
}

/** The paper's collection: for each K, the supports on the penalised path from random starts. */
export async function lassoSearch(
  study: Study,
  plan: Plan,
  context: Context,
  report: Report,
): Promise<Found> {
  const { leastGroups, noise } = plan
  const isRanked = plan.procedure === 'rank'
  const paths = range(study.mostGroups - leastGroups + 1).map((index) => {
    const groups = leastGroups + index
    const ranks = range(groups).map(() => study.responses.length)
    return { ...PATH, like: { ...firstStructure(study, plan), groups, ...(isRanked && { ranks }) } }
  })
  const onDone = (finished: number) => report((0.9 * finished) / paths.length, 'lasso paths')
  const fits = (await runTasks(context, pathTask, study, paths, { onDone })).flat()
  const explorer = new Explorer(study, leastGroups, context)
  explorer.collection.add(fits)
  if (isRanked || noise.heavyTails !== 'never' || noise.factors !== 'never') {
    explorer.noise = noise
    await explorer.climb(fits.map((from) => ({ from, fixedSupport: true })))
  }
  return { fits: explorer.collection.fits, startCounts: explorer.startCounts }
}
