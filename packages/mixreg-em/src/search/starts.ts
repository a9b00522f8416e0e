import type { Random } from '@vs/core'
import type { Frame } from '../data/frame'
import { ONES, type Study } from '../data/study'
import type { Structure } from '../em/component'
import { marginalVariances } from '../em/covariance'
import { expect } from '../em/loop'
import { effortOf } from './effort'
import { canSupport, type Fit, fitFromMemberships, refit } from './fit'
import { type Lead, leadsOf } from './leads'
import { supportMoves } from './moves'
import { farRows } from './outliers'
import { PARTITIONS } from './partitions'
import { edited, picksWhole, regressorCounts, unitsOf } from './structure'

/** EM iterations at the start, after each edit and at the end. */
const ITERATIONS = { first: 8, edit: 5, last: 15 }
/** While groups are forming, a variable enters or stays on this share of its usual evidence. */
const LENIENT = { outsiders: 3, entering: 0.3, staying: 0.45 }
const STRICT = { outsiders: 0, entering: 1, staying: 1 }
/** Times the effort, this is how many edits a start on a costly model may make. */
const COSTLY_EDITS = 30
const MOST_EXTRA_LEADS = 6
/** The standard deviation added to the leads' z-scores, so that starts differ. */
const JITTER = 0.7

/** What the starts for K groups share. */
interface Ground {
  /** The best fit with K − 1 groups, and the predictors that it leaves in question. */
  readonly parent: Fit
  readonly leads: readonly Lead[]
  /** The rows that lie far from all of its groups. */
  readonly outliers: readonly number[]
}

export const groundOf = (frame: Frame, parent: Fit): Ground => ({
  parent,
  leads: leadsOf(frame, parent),
  outliers: farRows(frame.study, parent),
})

/** One start for K groups. */
export interface Start extends Ground {
  /** Picks the way of partitioning the rows. */
  readonly turn: number
  /** How many edits in a row may fail to improve the score. */
  readonly patience: number
}

const pick = <Item>(items: readonly Item[], random: Random) => items[random.integer(items.length)]

/** The parent's support and a few leads, as far as one more group leaves rows for them. */
function startingStructure(
  study: Study,
  parent: Structure,
  leads: readonly Lead[],
  random: Random,
) {
  const { groups, ranks } = parent
  const units = unitsOf(parent)
  let structure: Structure = {
    ...parent,
    groups: groups + 1,
    ...(ranks && { ranks: [...ranks, 0].map(() => Math.max(...ranks)) }),
  }
  for (const { response, variable } of leads.slice(
    0,
    random.integer(MOST_EXTRA_LEADS + units.length),
  )) {
    const next = edited(study, structure, [
      { responses: units[response % units.length].responses, add: variable },
    ])
    if (canSupport(study, next)) structure = next
  }
  while (!canSupport(study, structure)) {
    const [widest] = unitsOf(structure).sort((a, b) => b.members.length - a.members.length)
    const free = widest.members.filter((variable) => !study.forced.includes(variable))
    if (free.length === 0) break
    structure = edited(study, structure, [
      { responses: widest.responses, drop: pick(free, random) },
    ])
  }
  return structure
}

/** Makes each unit's best addition and best removal, if they pass the bar, then a few EM steps. */
function editOnce(frame: Frame, fit: Fit, bar: typeof STRICT): Fit | undefined {
  const edits = supportMoves(frame, fit, { outsiders: bar.outsiders, swaps: false }, 1)
    .flat()
    .filter(({ gain, cost }) => gain > cost * (cost > 0 ? bar.entering : bar.staying))
  const structure = edited(frame.study, fit.structure, edits)
  if (edits.length === 0 || !canSupport(frame.study, structure)) return undefined
  return refit(frame, fit, structure, { iterations: ITERATIONS.edit, tolerance: 0 })
}

/** Each true variable sharpens the groups, which reveals the next: so add freely, then prune. */
function grow(frame: Frame, start: Fit, patience: number): Fit {
  const { structure } = start
  const effort = effortOf(frame.study, structure)
  const mostEdits = effort < 1 ? Math.ceil(COSTLY_EDITS * effort) : Infinity
  // Under shared noise, single equations say too little for generous additions to help.
  const mostAdditions = picksWhole(structure) && !structure.ranks ? 0 : mostEdits
  let best = start
  let fit: Fit | undefined = start
  for (let edits = 0, idle = 0; fit && edits < mostAdditions && idle++ <= patience; edits++) {
    fit = editOnce(frame, fit, LENIENT)
    if (fit && fit.score < best.score - 1) [best, idle] = [fit, 0]
  }
  for (let edits = 0; edits < mostEdits; edits++) {
    fit = editOnce(frame, best, STRICT)
    if (!fit) break
    best = fit
  }
  const stop = { iterations: Math.max(ITERATIONS.last * effort, ITERATIONS.edit), tolerance: 0.1 }
  return refit(frame, best, best.structure, stop) ?? best
}

export function runStart(frame: Frame, start: Start, random: Random): Fit | undefined {
  const { study } = frame
  const { components } = start.parent
  const leads = start.leads
    .map((lead) => ({ ...lead, strength: lead.strength + JITTER * random.normal() }))
    .sort((a, b) => b.strength - a.strength)
  const structure = startingStructure(study, start.parent.structure, leads, random)
  const [lead] = leads
  const response = lead?.response ?? random.integer(study.responses.length)
  const parent = random.integer(components.length)
  const residuals = frame.residuals(response)

  expect(frame, start.parent)
  frame.columns.combine(
    components[parent].regressions[response],
    residuals,
    frame.responseColumn(response),
  )
  PARTITIONS[start.turn % PARTITIONS.length]({
    frame,
    random,
    groups: structure.groups,
    parent,
    residuals,
    outliers: start.outliers,
    spread: Math.sqrt(marginalVariances(components[parent])[response]),
    x: frame.matrix.column(lead ? pick(study.variables[lead.variable].columns, random) : ONES),
    anchorRows: Math.max(...regressorCounts(study, structure)) + 1,
  })
  frame.expected = undefined
  const previous = { components: [...components, components[parent]], gates: [] }
  const fit = fitFromMemberships(frame, structure, previous, {
    iterations: ITERATIONS.first,
    tolerance: 0,
  })
  return fit && grow(frame, fit, start.patience)
}
