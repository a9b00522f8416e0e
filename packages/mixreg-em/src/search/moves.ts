import { range, sum } from '@vs/core/numeric'
import { diffuseOf, kindOf, widthOf } from '../data/variables'
import type { Conditioning, WorkingResidual } from '../em/component'
import { freeWidth } from '../em/dimension'
import { fitLevelEffects } from '../em/shrinkage'
import { union } from '../numbers'
import { effortOf } from './effort'
import type { Fitted } from './fit'
import { type Entry, Tests } from './gains'
import { bendOutsiders, type Outsider, productOutsiders } from './outsiders'
import { addLinearScores, shortlist } from './screen'
import { penaltyOf, type Search } from './size'
import { type Edit, edited, predictorsOf, type Unit, unitsOf } from './structure'

/** An edit and what it is predicted to gain in log-likelihood. */
interface Prospect extends Edit {
  readonly gain: number
}

/** The same, and what it adds to the penalty. */
export interface Move extends Prospect {
  readonly cost: number
}

/** So many of the best additions are also tried in place of each member. */
const SWAPPED = 3

/** Which edits to look at. */
export interface Breadth {
  /** Whether they change all the equations at once; by default, only under a rank constraint. */
  readonly isJoint?: boolean
  /** How many outside predictors to test exactly in each equation, or bends and products in their place. */
  readonly outsiders: number | 'curves'
  readonly swaps?: boolean
  /** Whether a variable may enter as one that the groups share. */
  readonly shares?: boolean
  /** Whether to leave alone the members that each group has its own coefficients for. */
  readonly keepsOwn?: boolean
}

export const canShare = ({ study, models }: Search, { fit: { structure } }: Fitted) =>
  structure.groups > 1 &&
  study.parts.includes('sharing') &&
  models[structure.model].canShare === true

/** For one response at a time, every group's working residual. */
export function residualsByGroup(
  { frame, models }: Search,
  { fit, posterior }: Fitted,
  conditioning: Conditioning,
) {
  const model = models[fit.structure.model]
  const makers = fit.components.map((component, k) =>
    model.residuals(frame, component, posterior.memberships.column(k), conditioning),
  )
  return (response: number) => makers.map((make) => make(response))
}

function outsidersOf(
  search: Search,
  { fit }: Fitted,
  unit: Unit,
  residualsOf: (m: number) => WorkingResidual[],
  { outsiders }: Breadth,
): Outsider[] {
  const { frame, study } = search
  const { structure } = fit
  if (outsiders === 'curves') {
    const residuals = unit.responses.slice(0, 1).flatMap(residualsOf)
    const { screensAll } = effortOf(search, structure)
    return [
      ...bendOutsiders(frame, unit.members, residuals, screensAll),
      ...productOutsiders(frame, unit.members, residuals, structure.spread),
    ]
  }
  if (outsiders === 0) return []
  const totals = new Float64Array(study.columns.length)
  if (totals.length <= outsiders) totals.fill(1)
  else
    for (const m of unit.responses)
      frame.scoped(() => addLinearScores(frame, residualsOf(m), totals))
  const listed = shortlist(frame, totals, unit.members, outsiders)
  return listed
    .filter((variable) => !structure.ranks || kindOf(study, variable) === 'linear')
    .map((variable) => ({ add: [variable] }))
}

/** What a predictor of many levels is worth to one equation, whether it is there already or not. */
function levelGain(
  { frame }: Search,
  variable: number,
  residuals: readonly WorkingResidual[],
  isShared: boolean,
): number {
  const { values: codes } = frame.study.columns[variable]
  const evidence = residuals.map(({ score, curvature, precision, regression }) => {
    const present = regression.effects?.find((each) => each.variable === variable)?.values
    if (!present) return { score, curvature, precision }
    const restored = frame.vector()
    for (let row = 0; row < codes.length; row++)
      restored[row] = score[row] + curvature[row] * present[codes[row]]
    return { score: restored, curvature, precision }
  })
  return sum(
    (isShared ? [evidence] : evidence.map((each) => [each])).map(
      (pool) => fitLevelEffects(frame, variable, pool).gain,
    ),
  )
}

/** One equation's gains. Given the same members and outsiders, every equation lists the same edits in the same order. */
function prospectsOf(
  search: Search,
  present: Fitted,
  unit: Unit,
  outsiders: readonly Outsider[],
  residuals: WorkingResidual[],
  breadth: Breadth,
  used: Map<number, number>,
) {
  const { study } = search
  const { responses, members } = unit
  const { shared, groups } = present.fit.structure
  const tests = new Tests(search.frame, members, shared, residuals)
  const isEffects = (variable: number) => kindOf(study, variable) === 'effects'
  const mayShare = canShare(search, present) && !present.fit.structure.ranks
  const free =
    breadth.outsiders === 'curves' ? [] : members.filter((each) => each !== diffuseOf(study))
  const removable = free.filter((each) => !study.forced.includes(each))
  const entries = outsiders.flatMap(({ add, drop }) => {
    const [variable] = add.slice(-1)
    const fresh = add.filter((each) => !used.has(each))
    const both = mayShare && (breadth.shares || isEffects(variable)) ? [false, true] : [false]
    const ways = used.has(variable) ? [shared.includes(variable)] : both
    const entered = isEffects(variable)
      ? undefined
      : tests.enter(add, groups > 1 && ways.includes(true))
    return ways.map((isShared) => {
      const entry: Entry | undefined = isShared ? entered?.shared : entered?.own
      const gain = entry
        ? tests.gainOf(entry.statistic)
        : levelGain(search, variable, residuals, isShared)
      return { prospect: { responses, add, drop, share: isShared ? fresh : [], gain }, entry }
    })
  })
  const lossOf = (variable: number) =>
    isEffects(variable)
      ? -levelGain(search, variable, residuals, shared.includes(variable))
      : tests.gainOf(-tests.leave(variable))
  const swapped =
    breadth.swaps && responses.length === 1
      ? entries.toSorted((a, b) => b.prospect.gain - a.prospect.gain).slice(0, SWAPPED)
      : []
  const swaps = swapped.flatMap(({ prospect, entry }) =>
    removable.flatMap((member) =>
      entry && !isEffects(member)
        ? {
            ...prospect,
            drop: [member],
            gain: tests.gainOf(entry.statistic - tests.leave(member, entry)),
          }
        : [],
    ),
  )
  const differenceOf = (variable: number) => {
    if (!isEffects(variable))
      return shared.includes(variable)
        ? tests.gainOf(tests.enter([variable], false).own.statistic)
        : tests.gainOf(-tests.differ(variable))
    const apart =
      levelGain(search, variable, residuals, false) - levelGain(search, variable, residuals, true)
    return shared.includes(variable) ? apart : -apart
  }
  const edits: Prospect[] = [
    ...entries.map(({ prospect }) => prospect),
    ...removable.map((each) => ({ responses, drop: [each], gain: lossOf(each) })),
    ...swaps,
  ]
  return {
    edits,
    differences: mayShare
      ? free
          .filter((each) => !breadth.keepsOwn || shared.includes(each))
          .map((variable) => ({ variable, gain: differenceOf(variable) }))
      : [],
  }
}

/** Edits of variables of one kind cost about the same, so each kind is worked out once. */
function costing(search: Search, { fit }: Fitted, used: Map<number, number>) {
  const { study } = search
  const { structure, sizes, entropy } = fit
  const inside = structure.support.map((variables) => predictorsOf(study, variables))
  const costs = new Map<string, number>()
  return (edit: Prospect): Move => {
    const { responses, add = [], drop = [], share = [], unshare = [] } = edit
    const kind = (variable: number) => {
      const known =
        variable < study.columns.length && inside[responses[0]] === structure.support[responses[0]]
          ? ''
          : variable
      return `${widthOf(study, variable)}:${used.get(variable)}:${structure.shared.includes(variable)}:${known}`
    }
    const kinds = (list: readonly number[]) => (list.length === 1 ? kind(list[0]) : list.map(kind))
    const key = `${kinds(add)}/${kinds(drop)}/${kinds(share)}/${kinds(unshare)}`
    const cost =
      costs.get(key) ??
      penaltyOf(search, edited(study, structure, [edit]), sizes, entropy) -
        fit.score -
        fit.objective
    costs.set(key, cost)
    // One equation's loss of a predictor that all have looks dear, but several may lose it together.
    const isParting =
      drop.length > 0 && add.length === 0 && responses.length < (used.get(drop[0]) ?? 0)
    const saving = () =>
      (-Math.log(study.size) / 2) *
      freeWidth(study, drop[0]) *
      (structure.shared.includes(drop[0]) ? 1 : structure.groups)
    return {
      responses,
      add: edit.add,
      drop,
      share,
      unshare,
      gain: edit.gain,
      cost: isParting ? Math.min(cost, saving()) : cost,
    }
  }
}

/** The edits of each unit's equations, and last those of what the groups share, by score and Wald statistics. */
export function supportMoves(
  search: Search,
  present: Fitted,
  breadth: Breadth,
): { byUnit: Move[][]; sharing: Move[] } {
  const { frame } = search
  const { structure } = present.fit
  const { isJoint = structure.ranks !== undefined } = breadth
  const used = new Map(
    union(structure.support).map((variable) => [
      variable,
      structure.support.filter((own) => own.includes(variable)).length,
    ]),
  )
  const withCost = costing(search, present, used)
  const differences = new Map<number, number>()
  const byUnit = frame.scoped(() => {
    const residualsOf = residualsByGroup(search, present, isJoint ? 'earlier' : 'others')
    return unitsOf(structure, isJoint).map((unit) =>
      frame.scoped(() => {
        const only = unit.responses.length === 1 && residualsOf(unit.responses[0])
        const outsiders = outsidersOf(search, present, unit, (m) => only || residualsOf(m), breadth)
        const all = unit.responses.map((m) =>
          frame.scoped(() =>
            prospectsOf(search, present, unit, outsiders, only || residualsOf(m), breadth, used),
          ),
        )
        for (const { variable, gain } of all.flatMap((each) => each.differences))
          differences.set(variable, (differences.get(variable) ?? 0) + gain)
        if (all.length === 1) return all[0].edits.map(withCost)
        return range(all[0].edits.length).map((i) =>
          withCost({ ...all[0].edits[i], gain: sum(all.map(({ edits }) => edits[i].gain)) }),
        )
      }),
    )
  })
  const sharing = [...differences].map(([variable, gain]) =>
    withCost({
      responses: [0],
      [structure.shared.includes(variable) ? 'unshare' : 'share']: [variable],
      gain,
    }),
  )
  return { byUnit, sharing }
}
