import type { Candidate, Choice, Rule, View } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import type { CrossValidation } from './choose/cross-validation'
import { entryOrder, standardizedEffects } from './path/effects'
import type { LassoModel } from './path/model'
import type { LassoPath } from './path/path'
import { termName } from './path/terms'

const MOST_CURVES = 30
const MOST_STEPS = 120
const MOST_ROWS = 200
const MOST_RESPONSES = 8
const LAMBDA_AXIS = { label: 'lambda', log: true, reverse: true }

/** The steps to draw, as places in the path: by falling λ, without 0, which a log axis lacks. */
function drawnSteps({ steps }: LassoPath): number[] {
  const falling = [...steps.keys()]
    .filter((k) => steps[k].lambda > 0)
    .sort((a, b) => steps[b].lambda - steps[a].lambda)
  const gap = Math.ceil(falling.length / MOST_STEPS)
  return falling.filter((_, place) => place % gap === 0)
}

const ruleAt = (lambda: number, label: string): Rule[] =>
  lambda > 0 ? [{ axis: 'x', value: lambda, label }] : []

/** Each predictor's effect against λ: those of `first`, then the earliest to enter. */
export function pathViews(path: LassoPath, first: readonly string[] = [], chosen = 0): View[] {
  const steps = drawnSteps(path).map((k) => path.steps[k])
  const entries = entryOrder(path)
  const entered = entries.map(({ name }) => name)
  if (steps.length < 2 || entered.length === 0) return []
  const names = [...new Set([...first, ...entered])].slice(0, MOST_CURVES)
  const omission =
    names.length < entered.length ? ` Only ${names.length} of the ${entered.length} are drawn.` : ''
  const explainedAt = new Map(path.steps.map(({ lambda, explained }) => [lambda, explained]))
  const x = steps.map(({ lambda }) => lambda)
  const effects = steps.map((step) => standardizedEffects(path, step))
  const shared = {
    kind: 'plot',
    section: 'Path',
    x: LAMBDA_AXIS,
    rules: ruleAt(chosen, 'chosen'),
  } as const
  return [
    {
      ...shared,
      title: 'Effects along the path',
      caption: `Each coefficient times its predictor's deviation, over the response's. The penalty weakens to the right.${omission}`,
      y: { label: 'standardised effect' },
      curves: names.map((name) => ({ name, x, y: effects.map((each) => each.get(name) ?? 0) })),
    },
    {
      ...shared,
      title: 'Variance explained',
      caption: 'On the rows that were fitted, so it only ever rises.',
      y: { label: 'R²', include: [0, 1] },
      curves: [{ name: 'R²', x, y: steps.map(({ explained }) => explained) }],
    },
    {
      kind: 'table',
      section: 'Path',
      title: 'Order of entry',
      columns: ['place', 'predictor', 'first lambda', 'R² there'],
      rows: entries
        .slice(0, MOST_CURVES)
        .map(({ name, lambda }, i) => [i + 1, name, lambda, explainedAt.get(lambda) ?? null]),
    },
  ]
}

export function crossValidationView(path: LassoPath, result: CrossValidation): View {
  const drawn = drawnSteps(path)
  const { errors, standardErrors, best, sparsest, folds } = result
  const shifted = (sign: number) => drawn.map((k) => errors[k] + sign * standardErrors[k])
  return {
    kind: 'plot',
    section: 'Choice',
    title: `${folds}-fold cross-validation`,
    caption: `The error on rows held out, with one standard error on each side. Its least is ${formatNumber(errors[best])}.`,
    x: LAMBDA_AXIS,
    y: { label: 'mean squared error' },
    curves: [
      {
        name: 'error',
        x: drawn.map((k) => path.steps[k].lambda),
        y: shifted(0),
        band: { lower: shifted(-1), upper: shifted(1) },
      },
    ],
    rules: [
      ...ruleAt(path.steps[sparsest].lambda, '1se'),
      ...ruleAt(path.steps[best].lambda, 'min'),
    ],
  }
}

export function criterionView(candidates: readonly Candidate[], { id, scores }: Choice): View {
  const chosen = candidates.findIndex((each) => each.id === id)
  const least = new Map<number, number>()
  for (const [i, { dimension }] of candidates.entries()) {
    least.set(dimension, Math.min(least.get(dimension) ?? Infinity, scores[i] - scores[chosen]))
  }
  const points = [...least].sort(([a], [b]) => a - b)
  return {
    kind: 'plot',
    section: 'Choice',
    title: 'Criterion',
    caption: 'The best refitted support of each size, against the chosen one. Lower is better.',
    x: { label: 'free parameters' },
    y: { label: 'score above the chosen' },
    curves: [{ name: 'score', x: points.map(([x]) => x), y: points.map(([, y]) => y) }],
    rules: [{ axis: 'x', value: candidates[chosen].dimension, label: 'chosen' }],
  }
}

export function coefficientView({ responses, terms, coefficients, intercepts }: LassoModel): View {
  const shown = coefficients.slice(0, MOST_RESPONSES)
  const rows = terms
    .slice(0, MOST_ROWS)
    .map((term, i) => [termName(term), ...shown.map((values) => values[i])])
  const isCut = rows.length < terms.length || shown.length < responses.length
  return {
    kind: 'table',
    title: 'Coefficients',
    caption: `In the table's own units.${isCut ? ' Only the first are shown: the saved model has them all.' : ''}`,
    columns: ['term', ...responses.slice(0, MOST_RESPONSES)],
    rows: [['(intercept)', ...intercepts.slice(0, MOST_RESPONSES)], ...rows],
  }
}
