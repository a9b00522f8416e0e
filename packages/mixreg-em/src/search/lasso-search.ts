import type { Context } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Study } from '../data/study'
import { Explorer, type Plan, type Report } from './explorer'
import { simplestStructure, withGroups } from './structure'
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
): Promise<Explorer> {
  const { leastGroups, mostGroups, models } = plan
  const isRanked = plan.procedure === 'rank'
  const simplest = {
    ...simplestStructure(study, models),
    ...(isRanked && { ranks: [study.responses.length] }),
  }
  const paths = range(mostGroups - leastGroups + 1).map((index) => ({
    ...PATH,
    like: withGroups(study, simplest, leastGroups + index),
  }))
  const explorer = new Explorer(study, plan, context)
  const fits = (
    await explorer.run(pathTask, paths, (finished) =>
      report((0.9 * finished) / paths.length, 'lasso paths'),
    )
  ).flat()
  explorer.collection.add(fits)
  if (isRanked || study.noise.heavyTails !== 'never' || study.noise.factors !== 'never') {
    await explorer.climb(fits.map((from) => ({ from, reach: 'form' })))
  }
  return explorer
}
