import type { Random } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { columnsOf, kindOf, ONES, widthOf } from '../data/variables'
import type { Structure } from '../em/component'
import { posteriorOf } from '../em/posterior'
import { keepSubjectsWhole } from '../em/subjects'
import { bestBy, union } from '../numbers'
import { effortOf } from './effort'
import { expand, type Fit, type Fitted, fitFrom, Incumbent } from './fit'
import { type Hints, hintsOf, type Lead, standardResiduals, valuesOf } from './leads'
import { type Move, supportMoves } from './moves'
import { PARTITIONS, SLICES } from './partitions'
import { isEntangled, regressorCounts, type Search } from './size'
import { canSupport } from './soundness'
import { edited, predictorsOf, unitsOf, withGroups } from './structure'

/** EM iterations at the start, after a leap, and after each edit. */
const ITERATIONS = { first: 8, leap: 25, edit: 5 }
/** While groups are forming, a variable enters or stays on this share of its usual evidence. */
const LENIENT = { outsiders: 3, entering: 0.3, staying: 0.45 }
const STRICT = { outsiders: 0, entering: 1, staying: 1 }
const FAR_BEHIND = 15
const MOST_EXTRA_LEADS = 6
const MOST_IN_FIRST_GATE = 4
/** The standard deviation added to the leads' z-scores, so that starts differ. */
const JITTER = 0.7
/** A weaker lead would only blur the clusters of a start. */
const STRONG_LEAD = 4

/** What the starts for K groups share: a fit with K − 1, and what its residuals hint at. */
export interface Ground extends Hints {
  readonly parent: Fit
}

export const groundOf = (search: Search, parent: Fit): Ground => ({
  parent,
  ...search.frame.scoped(() => hintsOf(search, expand(search, parent))),
})

export interface Start extends Ground {
  /** Picks the way of partitioning the rows. */
  readonly turn: number
  /** How many edits in a row may fail to improve the score. */
  readonly patience: number
  /** To leap to so many groups at once. */
  readonly groups?: number
}

const pick = <Item>(items: readonly Item[], random: Random) => items[random.integer(items.length)]

/** The parent's equations and a few leads, as far as one more group leaves rows for them. */
function startingStructure(
  search: Search,
  parent: Structure,
  leads: readonly Lead[],
  differIn: string,
  random: Random,
): Structure {
  const { study, models } = search
  const mayShare = study.parts.includes('sharing') && models[parent.model].canShare && !parent.ranks
  const variables = union(parent.support)
  const isCostly = (variable: number) =>
    kindOf(study, variable) !== 'linear' || widthOf(study, variable) > 2
  const shared =
    differIn === 'slopes'
      ? variables.filter((each) =>
          parent.groups > 1
            ? parent.shared.includes(each) && random.uniform() < 0.7
            : isCostly(each),
        )
      : parent.groups > 1
        ? parent.shared
        : variables
  let structure = withGroups(
    study,
    {
      ...parent,
      spread: [],
      ...(mayShare && {
        shared,
        isPooled: differIn === 'level' || (differIn === 'slopes' && random.uniform() < 0.5),
      }),
    },
    parent.groups + 1,
  )
  const all = range(parent.support.length)
  const count =
    differIn === 'slopes' ? random.integer(MOST_EXTRA_LEADS + Math.min(all.length, 12)) : 0
  for (const { signal, variable } of leads.slice(0, count)) {
    const next = edited(study, structure, [
      { responses: parent.ranks ? all : signal.responses, add: [variable], unshare: [variable] },
    ])
    if (canSupport(search, next)) structure = next
  }
  while (!canSupport(search, structure)) {
    const { responses, members } =
      bestBy(unitsOf(structure), (unit) => unit.members.length) ?? unitsOf(structure)[0]
    const own = mayShare ? members.filter((each) => !structure.shared.includes(each)) : []
    const free = members.filter((each) => !study.forced.includes(each))
    if (own.length + free.length === 0) break
    structure = edited(study, structure, [
      own.length > 0
        ? { responses, share: [pick(own, random)] }
        : { responses, drop: [pick(free, random)] },
    ])
  }
  return structure
}

/** Makes each unit's best addition and best removal, if they pass the bar, then a few EM steps. */
function editOnce(search: Search, incumbent: Incumbent, bar: typeof STRICT): Fit | undefined {
  const { present } = incumbent
  const isJoint = isEntangled(search, present.fit.structure)
  const { byUnit, sharing } = supportMoves(search, present, {
    outsiders: bar.outsiders,
    isJoint,
    keepsOwn: bar === LENIENT,
  })
  const margin = ({ gain, cost }: Move) => gain - cost * (cost > 0 ? bar.entering : bar.staying)
  const best = byUnit.flatMap((moves) =>
    [true, false].flatMap(
      (adds) =>
        bestBy(
          moves.filter(({ add }) => !add !== adds),
          margin,
        ) ?? [],
    ),
  )
  const edits = [...best, ...sharing].filter((move) => margin(move) > 0)
  const structure = edited(search.study, present.fit.structure, edits)
  if (edits.length === 0 || !canSupport(search, structure)) return undefined
  return incumbent.attempt(structure, { iterations: ITERATIONS.edit, tolerance: 0 }, () => true)
}

/** Each true variable sharpens the groups, which reveals the next: so add freely, then prune. */
function grow(search: Search, start: Fitted, { patience, parent }: Start): Fit {
  const { startEdits, startIterations } = effortOf(search, start.fit.structure)
  let best = start.fit
  let incumbent = new Incumbent(search, start)
  for (let edits = 0, idle = 0; edits < startEdits && idle++ <= patience; edits++) {
    const fit = editOnce(search, incumbent, LENIENT)
    if (!fit) break
    if (fit.score < best.score - 1) [best, idle] = [fit, 0]
  }
  // A start whose gain does not repay half of its cost has found nothing, and is not worth pruning.
  const [behind, gain] = [best.score - parent.score, best.objective - parent.objective]
  if (patience === 1 && behind > Math.max(gain, FAR_BEHIND)) return best
  if (incumbent.present.fit !== best) incumbent = new Incumbent(search, expand(search, best))
  for (let edits = 0; edits < startEdits && editOnce(search, incumbent, STRICT); ) edits++
  const { fit } = incumbent.present
  return (
    incumbent.attempt(
      fit.structure,
      { iterations: startIterations, tolerance: 0.1 },
      () => false,
    ) ?? fit
  )
}

/** A group to split, the likelier the more rows it has. */
function drawParent(sizes: readonly number[], random: Random): number {
  const drawn = random.uniform() * sum(sizes)
  return sizes.findLastIndex((_, k) => sum(sizes.slice(0, k)) <= drawn)
}

export function runStart(search: Search, start: Start, random: Random): Fit | undefined {
  const { frame, study } = search
  const { components, structure: inherited, sizes } = start.parent
  const { write, differIn, isGated } = start.groups
    ? SLICES
    : PARTITIONS[start.turn % PARTITIONS.length]
  const leads = start.leads
    .map((lead) => ({ ...lead, strength: lead.strength + JITTER * random.normal() }))
    .sort((a, b) => b.strength - a.strength)
  const [lead] = leads
  let structure = startingStructure(search, inherited, start.groups ? [] : leads, differIn, random)
  if (start.groups)
    structure = {
      ...withGroups(study, structure, start.groups),
      isPooled: study.parts.includes('sharing') && search.models[inherited.model].canShare === true,
    }
  if (start.groups && !canSupport(search, structure)) return undefined
  const region = random
    .shuffle(
      union([
        predictorsOf(study, union(structure.support)),
        lead?.strength > STRONG_LEAD ? [lead.variable] : [],
      ]),
    )
    .filter((each) => !study.columns[each].levels)
    .slice(0, MOST_IN_FIRST_GATE)
  if (isGated && study.parts.includes('gate'))
    structure = { ...structure, gate: union([structure.gate, region]) }

  const known = expand(search, start.parent)
  const signal = differIn === 'slopes' && lead && !start.groups ? lead.signal : start.flattest
  const residuals = valuesOf(frame, signal, standardResiduals(search, known))
  const memberships = frame.matrix(structure.groups)
  memberships.values.fill(0).set(known.posterior.memberships.values)
  const parent = drawParent(sizes, random)
  write({
    frame,
    random,
    memberships,
    parent,
    residuals,
    x: frame.term(lead ? pick(study.predictors[lead.variable].columns, random) : ONES),
    space: [
      ...frame.terms(columnsOf(study, region, false)),
      frame.response(pick(signal.responses, random)),
    ],
    anchorRows: Math.max(...regressorCounts(search, structure).map(({ own }) => own)) + 1,
  })
  keepSubjectsWhole(frame, memberships)
  const origin = {
    posterior: posteriorOf(frame, memberships),
    components: range(structure.groups).map((k) => components[k] ?? components[parent]),
  }
  const first = fitFrom(search, origin, structure, {
    iterations: start.groups ? ITERATIONS.leap : ITERATIONS.first,
    tolerance: 0,
  })
  return first && grow(search, first, start)
}
