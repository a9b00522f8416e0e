import type { Evidence } from '@vs/core'
import { inner, range, sum } from '@vs/core/numeric'
import { listNames } from '@vs/core/text'
import { isByLevel, kindOf, sourcesOf } from '../data/variables'
import type { MixtureComponent, MixtureModel } from '../model/mixture'
import { residualsByGroup } from '../search/prospects'
import { spreadStatistics } from '../search/side-moves'
import type { Answer } from './answer'

/** A slope is clear when it is at least this many standard errors from zero. */
export const CLEAR = 2
/** Of a diffuse effect in which no predictor is clear, so many of the strongest are named. */
const STRONGEST = 5

/** |slope| / its standard error; 0 if it has none. */
export function zScore(
  { coefficients, standardErrors }: MixtureModel['components'][number],
  m: number,
  term: number,
): number {
  return Math.abs(coefficients[m][term]) / (standardErrors?.coefficients[m][term] ?? Infinity)
}

/** A shared slope is one estimate, however many groups show it. */
const distinctGroups = <Group extends MixtureComponent>(
  groups: readonly Group[],
  m: number,
  term: number,
) =>
  groups.filter(
    ({ coefficients }, k) => k === 0 || coefficients[m][term] !== groups[0].coefficients[m][term],
  )

/** For each predictor, the sum of its terms' squared z-scores in the equations, the gate and the spread. */
function squaredScores({ search, present, model, terms, variances }: Answer): Map<number, number> {
  const { study, frame } = search
  const totals = new Map<number, number>()
  const add = (variable: number, square: number) => {
    for (const predictor of sourcesOf(study, variable))
      totals.set(predictor, (totals.get(predictor) ?? 0) + (Number.isFinite(square) ? square : 0))
  }
  for (const [term, variable] of terms.owners.entries()) {
    for (const m of range(model.responses.length))
      add(
        variable,
        sum(distinctGroups(model.components, m, term).map((each) => zScore(each, m, term) ** 2)),
      )
    for (const [k, { logOdds }] of model.components.entries())
      add(variable, (logOdds?.[term + 1] ?? 0) ** 2 / (variances?.gates[k][term + 1] ?? 0))
  }
  for (const [variable, square] of frame.scoped(() => spreadStatistics(search, present)))
    add(variable, square)
  // Shrunken levels have no standard errors, but b′X′WXb says as much.
  frame.scoped(() => {
    const residualsOf =
      terms.variables.some((each) => isByLevel(study, each)) &&
      residualsByGroup(search, present, 'none')
    for (const { regression, curvature, precision } of residualsOf
      ? range(study.responses.length).flatMap(residualsOf)
      : []) {
      for (const each of regression.effects ?? []) {
        const { codes, carried } = frame.byLevel(each)
        const squares = codes.map((code, row) => (each.values[code] * carried[row]) ** 2)
        add(each.variable, precision * inner(curvature, squares))
      }
    }
  })
  return totals
}

function detailOf({ search, model, present }: Answer, predictor: number): string {
  const { study } = search
  const { name } = study.columns[predictor]
  const { roles, responses, support, components } = model
  const variables = present.fit.structure.support
    .flat()
    .filter((variable) => sourcesOf(study, variable).includes(predictor))
  const partners = variables
    .flatMap((variable) => sourcesOf(study, variable))
    .filter((other) => other !== predictor)
  const affected = responses.filter((response) => support[response].includes(name))
  const words = [
    study.forced.includes(predictor) && 'forced in',
    roles?.differing.includes(name) && 'differs between groups',
    roles?.shared.includes(name) &&
      (components.length > 1 ? 'alike in all groups' : 'moves the mean'),
    responses.length > 1 &&
      affected.length > 0 &&
      (affected.length < responses.length ? `for ${listNames(affected, 4)}` : 'for every response'),
    variables.some((variable) => kindOf(study, variable) === 'bend') && 'curved',
    partners.length > 0 &&
      `interacts with ${listNames(
        [...new Set(partners)].map((other) => study.columns[other].name),
        3,
      )}`,
    roles?.membership.includes(name) && 'foretells the group',
    roles?.spread.includes(name) && 'changes the spread',
  ]
  return words.filter(Boolean).join('; ')
}

/** Every predictor in the model, strongest first, and those of them that are selected. Strength is the root of the sum of squared z-scores. */
export function evidenceOf(answer: Answer): { ranking: Evidence[]; selected: Evidence[] } {
  const { search, model } = answer
  const ranked = [...squaredScores(answer)]
    .sort((a, b) => b[1] - a[1])
    .map(([predictor, square]) => {
      const detail = detailOf(answer, predictor)
      const { name, levels = [0, 1] } = search.study.columns[predictor]
      const isOnlyDiffuse =
        model.roles?.isDiffuse && !Object.values(model.support).flat().includes(name)
      const standsOut =
        detail !== '' || square >= CLEAR ** 2 * model.responses.length * (levels.length - 1)
      return {
        evidence: {
          name,
          strength: Math.sqrt(square),
          detail: [isOnlyDiffuse && 'part of the diffuse effect', detail]
            .filter(Boolean)
            .join('; '),
        },
        standsOut,
      }
    })
  const clear = ranked.filter(({ standsOut }) => standsOut)
  return {
    ranking: ranked.map(({ evidence }) => evidence),
    selected: (clear.length > 0 ? clear : ranked.slice(0, STRONGEST)).map(
      ({ evidence }) => evidence,
    ),
  }
}
