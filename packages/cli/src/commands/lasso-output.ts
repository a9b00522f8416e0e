import { countOf, formatNumber, listNames } from '@vs/core/text'
import {
  denseCoefficients,
  entryOrder,
  type LassoPath,
  type LassoSelection,
  termName,
} from '@vs/lasso-path'
import { oneLine, paragraphs, textTable } from '../text'

const MOST_STEPS_SHOWN = 25
const MOST_TERMS_SHOWN = 40
const MOST_NAMES_IN_A_ROW = 5
/** With so few lambdas, their coefficients fit side by side. */
const FEW_LAMBDAS = 6

const ENDINGS: Record<LassoPath['end'], string> = {
  'last-lambda': '',
  'max-variables': ' It ended where the next lambda selects too many predictors.',
  saturated: ' It ended where the fit is all but perfect.',
  'nothing-to-enter': ' No predictor enters at any lambda.',
}

export function pathSummary(path: LassoPath): string {
  const { responses, terms, steps, end } = path
  const entered = entryOrder(path).map(({ name }) => name)
  const order = steps.length > 1 ? '; first to enter' : ''
  const lead = entered.length > 0 ? `${order}: ${listNames(entered)}` : ''
  const predictors = countOf(new Set(terms.map(({ predictor }) => predictor)).size, 'predictor')
  const gap = steps.reduce((most, step) => Math.max(most, step.gap), 0)
  const accuracy = gap > 0 ? `to a duality gap of ${formatNumber(gap, 2)}` : 'to within rounding'
  const kind = path.family.name === 'gaussian' ? '' : `${path.family.name} `
  const odds = path.classes?.length === 2 ? ` = ${path.classes[1]}` : ''
  return `The ${kind}path of ${listNames(responses, 4)}${odds} takes in ${entered.length} of ${predictors}${lead}. Solved at ${countOf(steps.length, 'lambda')}, ${accuracy}.${ENDINGS[end]}`
}

/** A row for each λ at which some predictor enters or leaves, and for the last. */
function eventsText({ terms, steps, family }: LassoPath): string {
  let before = new Set<string>()
  const rows = steps
    .toSorted((a, b) => b.lambda - a.lambda)
    .flatMap(({ lambda, variables, explained, active }, k) => {
      const now = new Set(active.map((term) => terms[term].predictor))
      const entering = [...now].filter((name) => !before.has(name)).map((name) => `+${name}`)
      const leaving = [...before].filter((name) => !now.has(name)).map((name) => `-${name}`)
      before = now
      const changes = listNames([...entering, ...leaving], MOST_NAMES_IN_A_ROW)
      return changes || k === steps.length - 1
        ? [[lambda, variables, explained.toFixed(3), changes]]
        : []
    })
  return textTable(
    [
      'lambda',
      'variables',
      family.name === 'gaussian' ? 'R²' : 'explained',
      'enter (+) or leave (-)',
    ],
    rows,
    {
      align: 'rrrl',
      most: MOST_STEPS_SHOWN,
    },
  )
}

function coefficientsText(path: LassoPath): string {
  const { terms, steps } = path
  const dense = steps.map((step) => denseCoefficients(path, step))
  const rows = terms.flatMap((term, t) =>
    dense.some((values) => values[t] !== 0)
      ? [[termName(term), ...dense.map((values) => values[t])]]
      : [],
  )
  return textTable(
    ['lambda', ...steps.map(({ lambda }) => formatNumber(lambda))],
    path.family.name === 'cox'
      ? rows
      : [['(intercept)', ...steps.map(({ intercepts }) => intercepts[0])], ...rows],
    { most: MOST_TERMS_SHOWN },
  )
}

export function pathText(path: LassoPath): string {
  const isShort = path.steps.length <= FEW_LAMBDAS && path.responseSpreads.length === 1
  return paragraphs(
    oneLine(pathSummary(path)),
    path.steps.length > 0 && (isShort ? coefficientsText(path) : eventsText(path)),
    !isShort &&
      'To choose one model, add --rule criterion or --folds 10. --json gives every coefficient.',
  )
}

export function choiceText({ summary = '', path, views = [] }: LassoSelection): string {
  const [table] = views
  return paragraphs(
    oneLine(pathSummary(path)),
    path.steps.length > 1 && eventsText(path),
    oneLine(summary),
    table.kind === 'table' && textTable(table.columns, table.rows, { most: MOST_TERMS_SHOWN }),
  )
}
