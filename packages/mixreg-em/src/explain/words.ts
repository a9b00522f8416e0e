import type { Evidence } from '@vs/core'
import { countOf, formatNumber, listNames, percent } from '@vs/core/text'
import { nameOnScale } from '../components/gaussian/scale'
import { linkedName } from '../components/glm/laws'
import { categoryFirst } from '../data/carriers'
import { kindOf, sourcesOf } from '../data/variables'
import type { MixtureModel } from '../model/mixture'
import { largest, union, zeros } from '../numbers'
import type { Answer } from './answer'
import { CLEAR, zScore } from './evidence'

const MOST_DIFFUSE_SHOWN = 5

const signed = (value: number, text: string) => `${value < 0 ? '−' : '+'} ${text}`

/** The terms of some variables, with a bend, a surface or a set of shrunken levels as one word. An unclear term stands in brackets. */
export function termsText(
  { search: { study }, terms }: Answer,
  variables: readonly number[],
  slopes: readonly number[],
  isClear = (_: number) => true,
): string[] {
  return variables.flatMap((variable) => {
    const kind = kindOf(study, variable)
    if (kind === 'diffuse') return '+ small effects of the rest'
    const names = sourcesOf(study, variable).map((predictor) => study.columns[predictor].name)
    if (kind === 'slopes' || kind === 'curves') {
      const [category, partner] = categoryFirst(study, variable).map((j) => study.columns[j].name)
      return `+ ${kind}(${partner} by ${category})`
    }
    if (kind !== 'linear' && kind !== 'product')
      return `+ ${kind === 'effects' ? 'level' : kind}(${names.reverse().join(', ')})`
    return terms.owners.flatMap((owner, term) => {
      if (owner !== variable || slopes[term] === 0) return []
      const text = `${formatNumber(Math.abs(slopes[term]))} ${kind === 'product' ? `(${terms.names[term]})` : terms.names[term]}`
      return signed(slopes[term], isClear(term) ? text : `[${text}]`)
    })
  })
}

export const interceptText = (value: number, digits = 3) =>
  formatNumber(value, digits).replace(/^-/, '−')

/** The predictors of a diffuse effect whose slopes are clearest in some group. */
function clearestOf({ search: { study }, model, terms }: Answer, m: number): number[] {
  const strengths = zeros(study.columns.length)
  for (const [term, variable] of terms.owners.entries()) {
    if (kindOf(study, variable) !== 'linear') continue
    const scores = model.components.map((component) => zScore(component, m, term) - CLEAR)
    strengths[variable] = Math.max(strengths[variable], ...scores)
  }
  return largest(strengths, MOST_DIFFUSE_SHOWN)
}

/** "y = 1.2 + 3.4 x − 0.1 z" for a group and a response of the model. */
export function equationOf(answer: Answer, k: number, m: number): string {
  const { model, present, order } = answer
  const component = model.components[k]
  const isClear = (term: number) => !component.standardErrors || zScore(component, m, term) >= CLEAR
  const support = present.fit.structure.support[order[m]]
  const shown = union([support, model.roles?.isDiffuse ? clearestOf(answer, m) : []])
  const slopes = termsText(answer, shown, component.coefficients[m], isClear)
  const intercept = component.intercepts[m]
  // A large offset needs more digits, or every group's intercept would read the same.
  const extra = Math.floor(Math.log10(Math.abs(intercept) / Math.sqrt(component.variances[m]))) || 0
  return [
    `${linkedName(model, m) ?? nameOnScale(model.responses[m], model.scales?.[m])} =`,
    interceptText(intercept, Math.min(Math.max(extra + 2, 3), 15)),
    ...slopes,
    ...(model.offset ? [`+ ${model.offset}`] : []),
  ].join(' ')
}

function variablesText(
  { roles }: MixtureModel,
  evidence: readonly Evidence[],
  offered: number,
): string {
  const names = listNames(
    evidence.map(({ name, detail }) => (detail?.startsWith('forced') ? `${name} (forced)` : name)),
  )
  if (roles?.isDiffuse)
    return `the effect is spread over many of the ${offered} predictors, led by ${names}`
  if (evidence.length === 0) return 'no predictor matters'
  return offered === 1
    ? `${names} matters`
    : `${evidence.length} of ${countOf(offered, 'predictor')} ${evidence.length === 1 ? 'matters' : 'matter'}: ${names}`
}

function rolesText({ roles, components }: MixtureModel): string[] {
  if (!roles || components.length === 1) return []
  const say = (names: readonly string[], one: string, many: string) =>
    names.length > 0 && `${listNames(names, 4)} ${names.length === 1 ? one : many}`
  const clauses = [
    roles.differing.length > 0
      ? `The groups differ in the effect of ${listNames(roles.differing, 4)}`
      : 'The groups differ in level',
    say(roles.shared, 'acts alike in all', 'act alike in all'),
    say(roles.membership, 'foretells the group', 'foretell the group'),
  ]
  return [`${clauses.filter(Boolean).join('; ')}.`]
}

function subjectsText({ subject, subjects, components }: MixtureModel): string[] {
  if (!subjects) return []
  const who = `the ${subjects.labels.length} subjects of ${subject}`
  return [
    components.length > 1
      ? `A group holds each of ${who} whole.`
      : `The evidence is that of ${who}.`,
  ]
}

export function summarise(
  model: MixtureModel,
  evidence: readonly Evidence[],
  offered: number,
): string[] {
  const { components } = model
  const shares = components.map(({ weight }) => percent(weight, 2)).join(', ')
  const groups =
    components.length > 1
      ? `${components.length} groups (${shares})`
      : 'One regression and no hidden groups'
  return [
    `${groups}; ${variablesText(model, evidence, offered)}.`,
    ...rolesText(model),
    ...subjectsText(model),
  ]
}
