import { InputError } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import type { Study } from '../data/study'
import { diffuseOf, kindOf, sourcesOf } from '../data/variables'
import type { ComponentModel, Structure } from '../em/component'
import { equationWidths, fullRank } from '../em/dimension'
import { ascending, union } from '../numbers'

/** Names a model of the collection. */
export function keyOf({
  groups,
  model,
  support,
  shared,
  isPooled,
  gate,
  spread,
  ranks,
  form,
}: Structure): string {
  const slopes = ranks ? `${support[0]}/${ranks.toSorted(ascending)}` : support.join(';')
  return `${groups}/${model}/${slopes}/${shared}/${isPooled}/${gate}/${spread}/${JSON.stringify(form)}`
}

/** One group, on the forced variables alone. */
export function simplestStructure(
  study: Study,
  models: readonly ComponentModel[],
  model = 0,
): Structure {
  const support = study.responses.map(() => study.forced)
  const structure = {
    groups: 1,
    model,
    support,
    shared: [],
    isPooled: false,
    gate: [],
    spread: [],
    form: models[model].start(study),
  }
  const slopes = equationWidths(study, structure, 0).own - Number(study.intercept)
  if (slopes + 2 > Math.min(study.size, study.weights.length)) {
    throw new InputError(`Too few rows for the ${slopes} slopes that every equation must hold.`)
  }
  return structure
}

/** One group shares nothing and has no gate. More have at least the gate that the user asked for. */
export function withGroups(study: Study, structure: Structure, groups: number): Structure {
  const { ranks } = structure
  return {
    ...structure,
    groups,
    ...(groups === 1
      ? { shared: [], isPooled: false, gate: [] }
      : { gate: union([structure.gate, study.membership]) }),
    ...(ranks && { ranks: range(groups).map((k) => ranks[k] ?? Math.max(...ranks)) }),
  }
}

/** The same for groups that differ only in level. */
export const alike = (structure: Structure): Structure => ({
  ...structure,
  shared: union(structure.support),
  isPooled: true,
})

/** Whether a Structure has straight lines and the simplest noise. */
export const isPlain = (
  { study, models }: { study: Study; models: readonly ComponentModel[] },
  structure: Structure,
) =>
  keyOf({ ...structure, spread: [], form: models[structure.model].start(study) }) ===
    keyOf(structure) &&
  union(structure.support).every((variable) =>
    ['linear', 'effects'].includes(kindOf(study, variable)),
  )

export const isDiffuse = (study: Study, { support }: Structure) =>
  support[0].at(-1) === diffuseOf(study)

/** The predictors that some variables are made of. */
export const predictorsOf = (study: Study, variables: readonly number[]) =>
  variables.every((variable) => variable < study.columns.length)
    ? variables
    : union(variables.map((variable) => sourcesOf(study, variable)))

/** |J|, or the number of variables under a rank constraint. */
export const pairCount = ({ ranks, support }: Structure) =>
  ranks ? support[0].length : sum(support.map(({ length }) => length))

/** Variables that enter or leave the equations of some responses, or that come to be shared or not. */
export interface Edit {
  readonly responses: readonly number[]
  readonly add?: readonly number[]
  readonly drop?: readonly number[]
  readonly share?: readonly number[]
  readonly unshare?: readonly number[]
}

export function edited(study: Study, structure: Structure, edits: readonly Edit[]): Structure {
  const support = [...structure.support]
  let { shared } = structure
  for (const { responses, add = [], drop = [], share = [], unshare = [] } of edits) {
    for (const m of responses)
      support[m] = union([support[m].filter((each) => !drop.includes(each)), add])
    shared = [...shared.filter((each) => !unshare.includes(each)), ...share]
  }
  const isUsed = (variable: number) =>
    structure.groups > 1 && support.some((own) => own.includes(variable))
  const next = { ...structure, support, shared: union([shared.filter(isUsed)]) }
  if (!structure.ranks) return next
  const most = fullRank(study, next)
  const least = Number(structure.ranks.every((rank) => rank === 0))
  return { ...next, ranks: structure.ranks.map((rank) => Math.min(Math.max(rank, least), most)) }
}

/** Responses that gain or lose a variable together, and the variables that they all have. */
export interface Unit {
  readonly responses: readonly number[]
  readonly members: readonly number[]
}

/** All the responses as one unit if `isJoint`, or else each alone. */
export function unitsOf({ support, ranks }: Structure, isJoint = ranks !== undefined): Unit[] {
  if (!isJoint) return support.map((members, m) => ({ responses: [m], members }))
  const members = support[0].filter((variable) => support.every((own) => own.includes(variable)))
  return [{ responses: range(support.length), members }]
}
