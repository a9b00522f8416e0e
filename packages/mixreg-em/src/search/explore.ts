import { range } from '@vs/core/numeric'
import { isCoarse } from '../components/glm/laws'
import { diffuseWidth } from '../data/directions'
import { MANY_RESPONSES, type Study } from '../data/study'
import { diffuseOf, isByLevel, kindOf } from '../data/variables'
import type { Structure } from '../em/component'
import { fullRank } from '../em/dimension'
import { union } from '../numbers'
import type { Explorer, Report } from './explorer'
import { dropGroup, mergeComponents } from './fewer-groups'
import { byMerit, fitOneGroup } from './fit'
import { largeStart } from './large-start'
import { leapAhead } from './leap'
import { splitAtModes } from './modes'
import { addGroup } from './more-groups'
import { isEntangled, penaltyOf } from './size'
import { edited, isDiffuse, isPlain, simplestStructure } from './structure'

/** K is tried up to so many past the best, and while unseparated components keep gaining, up to so many past the best groups. A coarse response gains until each value has its own. */
const LOOK_AHEAD = { best: 2, groups: 6, coarse: 2 }

/** The diffuse effect beside the best fit's variables, and in their place. */
export async function tryDiffuse(explorer: Explorer): Promise<void> {
  const { study, collection, plan } = explorer
  const from = collection.bestWith(1)
  if (
    !from ||
    diffuseWidth(study) === 0 ||
    !plan.models[from.structure.model].canShare ||
    isDiffuse(study, from.structure)
  )
    return
  const [responses, add] = [range(study.responses.length), [diffuseOf(study)]]
  const drop = union(from.structure.support).filter(
    (each) => kindOf(study, each) === 'linear' && !study.forced.includes(each),
  )
  const structures = [[], ...(drop.length > 0 ? [drop] : [])].map((each) =>
    edited(study, from.structure, [{ responses, add, drop: each }]),
  )
  const gaining = from.objective + responses.length
  const fits = await explorer.climb(
    structures.map((structure) => ({
      from,
      structure,
      reach: 'nothing',
      target: Math.min(gaining, penaltyOf(explorer.search, structure, from.sizes, 0) - from.score),
    })),
  )
  const hopeful = fits.filter((fit) => fit.objective > gaining || fit.score < from.score)
  await explorer.climb(hopeful.map((fit) => ({ from: fit, rival: from.score })))
}

/** A scale or a spread that enters early can hide a misfit of the mean, so the mean's curves also get to go first. */
async function bendFirst(explorer: Explorer): Promise<void> {
  const { search, collection } = explorer
  const { structure } = collection.best
  const from = collection.bestWith(
    1,
    (each) => each.model === structure.model && isPlain(search, each),
  )
  if (
    !from ||
    isEntangled(search, structure) ||
    isPlain(search, { ...structure, support: from.structure.support })
  )
    return
  const [curved] = (await explorer.climb([{ from, reach: 'curves' }])).sort(byMerit)
  if (curved && !isPlain(search, curved.structure)) await explorer.climb([{ from: curved }])
}

/** One regression gets the strongest search of all, since whatever it fails to explain would pass for groups. */
async function searchOneGroup(explorer: Explorer): Promise<void> {
  const { search, study, plan, collection } = explorer
  const empties = plan.models.map((_, model) =>
    fitOneGroup(search, simplestStructure(study, plan.models, model)),
  )
  const isWide = study.responses.length > MANY_RESPONSES && study.parts.length > 0
  const mayShrink = plan.procedure !== 'rank'
  await explorer.climb(empties.map((from) => ({ from, reach: isWide ? 'whole' : 'lines' })))
  const large = !isWide && search.frame.scoped(() => largeStart(search, collection.best))
  if (large) await explorer.climb([{ from: large, reach: 'lines' }])
  if (isWide && mayShrink) await tryDiffuse(explorer)
  await explorer.climb(
    plan.models
      .flatMap((_, model) => collection.bestWith(1, (each) => each.model === model) ?? [])
      .map((from) => ({ from })),
  )
  if (!isWide) await bendFirst(explorer)
  if (!isWide && mayShrink) await tryDiffuse(explorer)
}

/** The same variables for every response, at full rank. */
function withRanks(study: Study, structure: Structure): Structure {
  const whole = union(structure.support).filter(
    (each) => each !== diffuseOf(study) && !isByLevel(study, each),
  )
  const alike = { ...structure, support: structure.support.map(() => whole), shared: [] }
  return { ...alike, ranks: range(structure.groups).map(() => fullRank(study, alike)) }
}

/** Turns the best fits into models of reduced rank, which replace the others under Lasso-Rank. */
async function constrainRanks(explorer: Explorer): Promise<void> {
  const { study, frontier, plan, best } = explorer
  const isRanked = plan.procedure === 'rank'
  const mayPay =
    plan.procedure === 'auto' &&
    plan.hasPath &&
    isEntangled(plan, best.structure) &&
    !isDiffuse(study, best.structure)
  if (!isRanked && !mayPay) return
  // At full rank, the predictors or one more group may have cost too much, and a noise factor have taken their place.
  const plain = [frontier, frontier + 1].flatMap(
    (groups) =>
      explorer.collection.bestWith(groups, (each) => isPlain(explorer.search, each)) ?? [],
  )
  const starts = isRanked
    ? explorer.leaders
    : [best, ...plain].filter(({ structure }) => fullRank(study, withRanks(study, structure)) > 1)
  if (isRanked) explorer.collection.remove(() => true)
  await explorer.climb(
    starts.map((from) => ({
      from,
      structure: withRanks(study, from.structure),
      ...(from.structure.groups > frontier + 1 && { reach: 'nothing' as const }),
    })),
  )
  // A group of low rank is cheap, and may only now pay.
  const groups = explorer.frontier + 1
  if (explorer.best.structure.ranks && groups <= plan.mostGroups)
    await addGroup(explorer, groups, 1)
}

/** Whether straight lines leave residuals in which there is nothing for two more groups to find. */
function isExplained(explorer: Explorer): boolean {
  const { search, best, plan } = explorer
  if (best.structure.groups < plan.leastGroups || !isPlain(search, best.structure)) return false
  const { isQuiet, isFlat } = explorer.groundOf(best)
  return isQuiet && !isFlat
}

/** Adds groups until the criterion has turned. */
async function advance(explorer: Explorer, first: number, report: Report): Promise<void> {
  const { plan, collection } = explorer
  for (let groups = first; groups <= plan.mostGroups; groups++) {
    const lag = groups - Math.max(collection.best.structure.groups, explorer.frontier)
    if (
      lag > LOOK_AHEAD.best ||
      (lag > 1 && isExplained(explorer)) ||
      groups > explorer.frontier + LOOK_AHEAD[isCoarse(explorer.study) ? 'coarse' : 'groups'] ||
      !collection.bestWith(groups - 1)
    )
      break
    report(0.8 - 1.2 / groups, `starts for ${groups} groups`)
    await addGroup(explorer, groups, Math.max(lag, 1))
    if (lag <= 1) await splitAtModes(explorer, groups)
  }
}

export async function explore(explorer: Explorer, report: Report): Promise<void> {
  await searchOneGroup(explorer)
  await advance(explorer, 2, report)
  if (await leapAhead(explorer))
    await advance(explorer, explorer.collection.best.structure.groups + 1, report)
  report(0.8, 'fewer groups')
  await mergeComponents(explorer)
  for (
    let groups = Math.max(explorer.frontier, explorer.collection.best.structure.groups - 1);
    groups >= Math.max(explorer.frontier - 1, explorer.plan.leastGroups);
    groups--
  ) {
    await dropGroup(explorer, groups)
  }
  await constrainRanks(explorer)
}
