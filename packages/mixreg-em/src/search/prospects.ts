import { diffuseOf, isByLevel, kindOf } from '../data/variables'
import type { Conditioning, Structure, WorkingResidual } from '../em/component'
import { levelGain, levelOutsiders } from './by-level'
import { effortOf } from './effort'
import type { Fitted } from './fit'
import { type Entry, Tests } from './gains'
import { bendOutsiders, type Outsider, productOutsiders, surfaceOutsiders } from './outsiders'
import { addLinearScores, shortlist } from './screen'
import type { Search } from './size'
import type { Edit, Unit } from './structure'

/** An edit and what it is predicted to gain in log-likelihood. */
export interface Prospect extends Edit {
  readonly gain: number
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

export const canShare = ({ study, models }: Search, structure: Structure) =>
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

export function outsidersOf(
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
      ...surfaceOutsiders(frame, unit.members),
      ...(structure.ranks ? [] : levelOutsiders(search, unit.members, residuals, structure.spread)),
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

/** One equation's gains. Given the same members and outsiders, every equation lists the same edits in the same order. */
export function prospectsOf(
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
  const isEffects = (variable: number) => isByLevel(study, variable)
  const mayShare = canShare(search, present.fit.structure) && !present.fit.structure.ranks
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
