import type { Criterion, Sample } from '@vs/core'
import { logChoose, range, sum } from '@vs/core/numeric'
import { guardPenalty, type ModelSize } from '@vs/slope-heuristic'
import type { Frame } from '../data/frame'
import type { Study } from '../data/study'
import { unitStudy } from '../data/subjects'
import { BEND_WIDTHS, kindOf } from '../data/variables'
import type { ComponentModel, Structure } from '../em/component'
import { coefficientCount, dimensionOf, equationWidths } from '../em/dimension'
import { union } from '../numbers'
import { predictorsOf, unitsOf } from './structure'

/** What a search is to look among, and what it steers by. Each part travels to a worker as its Spec. */
export interface Rules {
  readonly models: readonly ComponentModel[]
  /** Without one, or without its penalty, the guarded criterion's least penalty steers. */
  readonly criterion?: Criterion
}

/** The same, on one thread's copy of the data. */
export interface Search extends Rules {
  readonly frame: Frame
  readonly study: Study
}

export const factorsOf = ({ models }: Rules, { model, form }: Structure) =>
  models[model].factors?.(form) ?? 0

/**
 * Whether single equations say little of a predictor. Under correlated noise, the factors absorb
 * an effect that the responses share.
 */
export const isEntangled = (rules: Rules, structure: Structure) =>
  structure.ranks !== undefined || (factorsOf(rules, structure) > 0 && structure.support.length > 2)

/** Whether a predictor may be picked for all the responses at once. */
export const picksWhole = (search: Search, structure: Structure) =>
  isEntangled(search, structure) || (search.study.parts.length > 0 && structure.support.length > 2)

/** The degrees of freedom that each response's equation takes from a group alone, and from all together. */
export function regressorCounts(search: Search, structure: Structure) {
  const factors = factorsOf(search, structure)
  return structure.support.map((_, m) => {
    const { own, common } = equationWidths(search.study, structure, m)
    return structure.isPooled ? { own, common: common + factors } : { own: own + factors, common }
  })
}

/**
 * The s-th regressor of a group of n rows gains n/(n − s) times what it would with many rows.
 * This is that ratio's mean over the model's parameters.
 */
function smallSampleFactor(search: Search, structure: Structure, sizes: readonly number[]): number {
  const rows = sum(sizes)
  let [total, weight] = [0, 0]
  // On average half the regressors come before a given one. Sorting rows into groups overfits a little more.
  const before = structure.groups > 1 ? 0.6 : 0.5
  for (const [m, counts] of regressorCounts(search, structure).entries()) {
    const { common } = counts
    const saved = structure.ranks
      ? equationWidths(search.study, structure, m).own -
        coefficientCount(search.study, structure, m) / sizes.length
      : 0
    const own = counts.own - saved
    for (const size of sizes) {
      const spent = structure.isPooled
        ? (own * sizes.length + common + 2) / rows
        : (own + 2) / size + common / rows
      total += (own + 1) / Math.max(1 - before * spent, 0.1)
      weight += own + 1
    }
  }
  return total / weight
}

const PAIRS = ['product', 'surface', 'slopes', 'curves']

const logWays = (among: number, picked: number) =>
  logChoose(among, Math.min(picked, Math.floor(among / 2)))

/** The cost of picking predictors from among others. The last one left is not picked. */
const picking = (among: number, picked: number) => ({
  logWays: logWays(among, picked),
  picks: Math.min(picked, Math.max(among - 1, 0)),
})

/** The equations' predictors, as pairs with a response or, if that is shorter, first for all the responses at once. */
function equationPicks(search: Search, structure: Structure, used: readonly (readonly number[])[]) {
  const { forced, columns } = search.study
  const free = columns.length - forced.length
  function withWhole(whole: number) {
    const among = (free - whole) * used.length
    const picked = sum(used.map(({ length }) => length - forced.length - whole))
    const pairs = picking(among, picked)
    // The binomial stops growing near half of the pairs, which a few predictors of several responses soon reach. Theorem 4.1's bound on it does not.
    const isBounded = search.study.parts.length > 0 && used.length > 1 && picked > 0
    return [
      picking(free, whole),
      isBounded ? { ...pairs, logWays: picked * Math.log((Math.E * among) / picked) } : pairs,
    ]
  }
  if (!picksWhole(search, structure)) return withWhole(0)
  const whole = withWhole(
    unitsOf({ ...structure, support: used }, true)[0].members.length - forced.length,
  )
  const cost = (choices: typeof whole) => sum(choices.map((each) => each.logWays + each.picks))
  return isEntangled(search, structure) || cost(whole) < cost(withWhole(0)) ? whole : withWhole(0)
}

/** What a Criterion needs to know of a model whose groups have these sizes. */
export function sizeOf(search: Search, structure: Structure, sizes: readonly number[]): ModelSize {
  const { study, models } = search
  const { support, shared, gate, spread, groups } = structure
  const used = support.map((variables) => predictorsOf(study, variables))
  const choices = [
    ...equationPicks(search, structure, used),
    picking(
      study.columns.length - study.membership.length,
      groups > 1 ? gate.length - study.membership.length : 0,
    ),
    picking(study.columns.length, predictorsOf(study, spread).length),
  ]
  const curves = range(structure.ranks ? 1 : support.length).map((m) => {
    if (used[m] === support[m]) return 0
    const count = (kind: string) =>
      support[m].filter((variable) => kindOf(study, variable) === kind).length
    const { length } = used[m]
    return (
      count('bend') * Math.log(BEND_WIDTHS.length) +
      logWays(length, count('bend')) +
      logWays((length * (length - 1)) / 2, sum(PAIRS.map(count)))
    )
  })
  const sharing = shared.length > 0 ? logChoose(union(support).length, shared.length) : 0
  return {
    dimension: dimensionOf(study, models[structure.model], structure),
    logMultiplicity: sum(choices.map((each) => each.logWays)) + sum(curves) + sharing,
    picks: sum(choices.map((each) => each.picks)),
    smallSampleFactor: smallSampleFactor(search, structure, sizes),
  }
}

/** The criterion counts subjects, but a handful of long ones must not make parameters free. */
const LEAST_SAMPLE = 40

export const criterionSample = (study: Study): Sample => ({
  rows: Math.max(unitStudy(study).size, Math.min(study.size, LEAST_SAMPLE)),
  predictors: study.columns.length,
  responses: study.responses.length,
})

export function penaltyOf(
  search: Search,
  structure: Structure,
  sizes: readonly number[],
  entropy: number,
): number {
  const size = { ...sizeOf(search, structure, sizes), entropy }
  const sample = criterionSample(search.study)
  return search.criterion?.penalty?.(size, sample) ?? guardPenalty(size, sample)
}
