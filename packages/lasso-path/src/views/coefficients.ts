import type { View } from '@vs/core'
import type { LassoModel } from '../path/model'

const MOST_ROWS = 200
const MOST_BARS = 40
const MOST_EQUATIONS = 8

const SCALES: Record<string, string> = {
  binomial: 'Log odds',
  multinomial: 'Log odds among the classes',
  poisson: 'Logarithms of ratios of means',
  'negative-binomial': 'Logarithms of ratios of means',
  cox: 'Logarithms of hazard ratios',
}

/** The chosen predictors' standardised effects, which come the strongest first. */
export function effectViews(effects: readonly { name: string; effect: number }[]): View[] {
  if (effects.length < 2) return []
  const shown = effects.slice(0, MOST_BARS)
  const cut =
    shown.length < effects.length ? ` The strongest ${shown.length} of ${effects.length}.` : ''
  return [
    {
      kind: 'bars',
      section: 'Model',
      title: 'Effects in the chosen model',
      caption: `How far each predictor moves the fit, on a scale that they all share.${cut}`,
      axis: { label: 'standardised effect' },
      labels: shown.map(({ name }) => name),
      values: shown.map(({ effect }) => effect),
    },
  ]
}

/** The model's equations, with the predictors in the order given. */
export function coefficientView(model: LassoModel, order: readonly string[]): View {
  const { responses, terms, coefficients, intercepts, standardErrors, laws } = model
  const [{ family, classes, hazards }] = laws
  const ranks = new Map(order.map((name, rank) => [name, rank]))
  const rankOf = (t: number) => ranks.get(terms[t].predictor) ?? order.length
  const places = [...terms.keys()].sort((a, b) => rankOf(a) - rankOf(b)).slice(0, MOST_ROWS)
  const names =
    classes && coefficients.length > 1
      ? classes
      : classes
        ? [`${responses[0]} = ${classes[1]}`]
        : responses
  const shown = [...names.keys()].slice(0, MOST_EQUATIONS)
  const errors = names.length === 1 ? standardErrors : undefined
  const row = (name: string, j: number) => [
    name,
    ...shown.map((m) => (j === 0 ? intercepts[m] : coefficients[m][j - 1])),
    ...(errors ? [errors[0][j]] : []),
  ]
  const isCut = places.length < terms.length || shown.length < names.length
  const notes = [
    `${SCALES[family.name] ?? 'Effects'} in the table's own units, the strongest predictor first.`,
    errors && 'Standard errors take the selection as given.',
    isCut &&
      `Only ${places.length} of ${terms.length} terms and ${shown.length} of ${names.length} equations are shown: the saved model has them all.`,
  ]
  return {
    kind: 'table',
    section: 'Model',
    title: 'Coefficients',
    caption: notes.filter(Boolean).join(' '),
    columns: ['term', ...shown.map((m) => names[m]), ...(errors ? ['standard error'] : [])],
    rows: [
      ...(hazards ? [] : [row('(intercept)', 0)]),
      ...places.map((t) => row(terms[t].name, t + 1)),
    ],
  }
}
