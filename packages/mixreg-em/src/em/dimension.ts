import { range, sum } from '@vs/core/numeric'
import { carrierCount } from '../data/carriers'
import type { Study } from '../data/study'
import { columnsOf, diffuseOf, isByLevel, widthOf } from '../data/variables'
import type { ComponentModel, Structure } from './component'

/** The free slopes that a variable brings. Shrunken ones are integrated out, and leave just their variance. */
export function freeWidth(study: Study, variable: number): number {
  if (variable === diffuseOf(study)) return 1
  return Math.max(
    isByLevel(study, variable) ? carrierCount(study, variable) : widthOf(study, variable),
    1,
  )
}

/** How many of one response's coefficients each group has to itself, and how many they share. */
export function equationWidths(study: Study, { support, shared }: Structure, response: number) {
  const variables = support[response]
  const widths = { own: Number(study.intercept), common: 0 }
  for (let j = 0; j < variables.length; j++) {
    if (shared.includes(variables[j])) widths.common += freeWidth(study, variables[j])
    else widths.own += freeWidth(study, variables[j])
  }
  return widths
}

/** The coefficients of one response in all the groups. Under a rank constraint, its share of them. */
export function coefficientCount(study: Study, structure: Structure, response: number): number {
  const { groups, ranks, support } = structure
  const { own, common } = equationWidths(study, structure, response)
  if (!ranks) return groups * own + common
  const slopes = own - Number(study.intercept)
  return (
    groups * Number(study.intercept) +
    sum(ranks.map((rank) => rank * (slopes + support.length - rank))) / support.length
  )
}

export const fullRank = (study: Study, { support }: Structure) =>
  Math.min(columnsOf(study, support[0], false).length, support.length)

/** D */
export function dimensionOf(study: Study, model: ComponentModel, structure: Structure): number {
  const coefficients = sum(
    range(structure.support.length).map((m) => coefficientCount(study, structure, m)),
  )
  const gate = (structure.groups - 1) * columnsOf(study, structure.gate, true).length
  return Math.round(coefficients) + gate + model.dimension(study, structure)
}
