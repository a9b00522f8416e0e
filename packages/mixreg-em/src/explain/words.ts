import type { Evidence } from '@vs/core'
import { range } from '@vs/core/numeric'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import type { Structure } from '../em/component'
import { type FittedComponent, type MixtureModel, termNames } from '../model/mixture'

/** A slope matters in a group when it is at least this many standard errors from zero. */
const CLEAR = 2
const FORCED = 'forced in'

export function describeNoise({ noise: { tails, factors }, support }: Structure): string {
  const law = { gaussian: 'Gaussian', row: 'Student-t', cell: 'Student-t by response' }[tails]
  if (factors === 0) return law
  return `${law}, correlated${factors < support.length - 1 ? ` by ${countOf(factors, 'factor')}` : ''}`
}

/** The indices of each predictor's terms. */
function termsByPredictor({ predictors }: MixtureModel): Map<string, number[]> {
  let next = 0
  return new Map(predictors.map((each) => [each.name, termNames([each]).map(() => next++)]))
}

/** |slope| / its standard error, or Infinity for a slope that has none but is not zero. */
function zScore(
  { coefficients, standardErrors }: FittedComponent,
  m: number,
  term: number,
): number {
  return Math.abs(coefficients[m][term]) / (standardErrors?.coefficients[m][term] ?? 0) || 0
}

/** For each group, each response's predictors whose slope is clearly not zero there. */
export function clearPredictors(model: MixtureModel): string[][][] {
  const terms = termsByPredictor(model)
  return model.components.map((component) =>
    model.responses.map((response, m) =>
      model.support[response].filter((name) =>
        terms.get(name)?.some((term) => zScore(component, m, term) >= CLEAR),
      ),
    ),
  )
}

/** "y = 1.2 + 3.4 x − 0.1 z", in which an unclear term stands in brackets. */
export function equationOf(model: MixtureModel, component: FittedComponent, m: number): string {
  const slopes = component.coefficients[m].flatMap((slope, term) => {
    const text = `${formatNumber(Math.abs(slope))} ${model.terms[term]}`
    const isClear = zScore(component, m, term) >= CLEAR
    return slope === 0 ? [] : `${slope < 0 ? '−' : '+'} ${isClear ? text : `[${text}]`}`
  })
  const intercept = component.intercepts[m]
  // A large offset needs more digits, or every group's intercept would read the same.
  const extra = Math.floor(Math.log10(Math.abs(intercept) / Math.sqrt(component.variances[m])))
  const level = formatNumber(intercept, Math.min(Math.max(extra + 2, 3), 15)).replace(/^-/, '−')
  return [`${model.responses[m]} =`, level, ...slopes].join(' ')
}

/** The selected predictors, strongest first. Strength is the root of the sum of squared z-scores. */
export function evidenceOf(model: MixtureModel, forced: readonly string[]): Evidence[] {
  const clear = clearPredictors(model)
  const evidence = [...termsByPredictor(model)].flatMap(([name, terms]) => {
    const responses = model.responses.filter((response) => model.support[response].includes(name))
    if (responses.length === 0) return []
    const scores = model.components.flatMap((component) =>
      model.responses.flatMap((_, m) => terms.map((term) => zScore(component, m, term))),
    )
    const squares = scores.reduce((total, z) => total + (Number.isFinite(z) ? z * z : 1), 0)
    const groups = range(clear.length).filter((k) => clear[k].some((names) => names.includes(name)))
    const isEverywhere = groups.length === clear.length || groups.length === 0
    const where = isEverywhere ? '' : ` in group ${groups.map((k) => k + 1).join(', ')}`
    return {
      name,
      strength: Math.sqrt(squares),
      detail: forced.includes(name) ? FORCED : `${listNames(responses, 4)}${where}`,
    }
  })
  return evidence.sort((a, b) => b.strength - a.strength)
}

export function summarise(
  model: MixtureModel,
  evidence: readonly Evidence[],
  offered: number,
): string {
  const { components } = model
  const shares = components.map(({ weight }) => `${formatNumber(100 * weight, 2)}%`).join(', ')
  const groups =
    components.length > 1
      ? `${components.length} groups (${shares})`
      : 'One regression and no hidden groups'
  const names = listNames(
    evidence.map(({ name, detail }) => (detail === FORCED ? `${name} (forced)` : name)),
  )
  const verb = evidence.length === 1 ? 'matters' : 'matter'
  const some = `${evidence.length} of ${countOf(offered, 'predictor')} ${verb}: ${names}`
  const variables =
    evidence.length === 0 ? 'no predictor matters' : offered === 1 ? `${names} matters` : some
  return `${groups}; ${variables}.`
}
