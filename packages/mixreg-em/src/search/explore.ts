import { range } from '@vs/core/numeric'
import { frameOf } from '../data/frame'
import type { Study } from '../data/study'
import type { Structure } from '../em/component'
import { union } from '../numbers'
import { denseStart } from './dense'
import { effortOf } from './effort'
import type { Explorer } from './explorer'
import { Collection, type Fit, fitOneGroup } from './fit'
import { simplestNoise } from './moves'
import { firstStructure, type Plan, type Report } from './plan'
import { fullRank, picksWhole, widthOf } from './structure'

/** A rival's score that leaves a climb only its last few chances. */
const OUT_OF_REACH = -Number.MAX_VALUE

/** The same predictors for every response, at full rank. */
function withRanks(study: Study, structure: Structure): Structure {
  const whole = union(structure.support)
  const shared = { ...structure, support: structure.support.map(() => whole) }
  return { ...shared, ranks: range(structure.groups).map(() => fullRank(study, shared)) }
}

/** Adds groups for as long as the last one added was worth it. */
export async function advance(
  explorer: Explorer,
  first: number,
  mostRounds?: number,
): Promise<void> {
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
  const { structure } = collection.best
  // With a single slope for each response, there is no rank to lower.
  const mayPay = picksWhole(structure) && widthOf(study, union(structure.support)) > 1
  if (!isRanked && (plan.procedure === 'mle' || !mayPay)) return
  const leaders = isRanked ? explorer.leaders() : collection.withGroups(frontier).slice(0, 1)
  if (isRanked) explorer.collection = new Collection()
  await explorer.climb(
    leaders.map((from) => ({
      from,
      structure: withRanks(study, from.structure),
      ...(from.structure.groups > frontier && { rival: OUT_OF_REACH }),
    })),
  )
}

/** Finds the groups with the simplest noise, then lets other kinds of noise, and ranks, compete. */
export async function explore(explorer: Explorer, plan: Plan, report: Report): Promise<void> {
  const { study } = explorer
  await explorer.climb([{ from: fitOneGroup(frameOf(study), firstStructure(study, plan)) }])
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
