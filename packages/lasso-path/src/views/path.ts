import type { Rule, View } from '@vs/core'
import { entryOrder, standardizedEffects } from '../path/effects'
import type { LassoPath } from '../path/result'

const MOST_CURVES = 30
/** So many of the first to enter are always drawn. */
const FIRST_CURVES = 5
const PAST_CHOICE = 0.7
const MOST_STEPS = 120
export const LAMBDA_AXIS = { label: 'lambda', log: true, reverse: true }

export const isLeastSquares = ({ family }: LassoPath) => family.name === 'gaussian'

/** The steps to draw, as places in the path: by falling λ, without 0, which a log axis lacks. */
export function drawnSteps({ steps }: LassoPath): number[] {
  const falling = [...steps.keys()]
    .filter((k) => steps[k].lambda > 0)
    .sort((a, b) => steps[b].lambda - steps[a].lambda)
  const gap = Math.ceil(falling.length / MOST_STEPS)
  return falling.filter((_, place) => place % gap === 0)
}

export const ruleAt = (lambda: number, label: string): Rule[] =>
  lambda > 0 ? [{ axis: 'x', value: lambda, label }] : []

/** A refitted support has no λ. This marks the last step among those that differ least from it. */
function nearestStep({ terms, steps }: LassoPath, selected: readonly string[]): Rule[] {
  const chosen = new Set(selected)
  let nearest = { lambda: 0, distance: Infinity }
  for (const { lambda, active, variables } of steps) {
    const shared = new Set(active.map((t) => terms[t].predictor).filter((name) => chosen.has(name)))
      .size
    const distance = variables + chosen.size - 2 * shared
    const isNearer =
      distance < nearest.distance || (distance === nearest.distance && lambda < nearest.lambda)
    if (lambda > 0 && isNearer) nearest = { lambda, distance }
  }
  return ruleAt(nearest.lambda, nearest.distance === 0 ? 'chosen' : 'nearest to the choice')
}

/** Each predictor's effect against λ: the strongest of those `selected`, and the earliest to enter. */
export function pathViews(path: LassoPath, selected?: readonly string[], chosen?: number): View[] {
  const steps = drawnSteps(path).map((k) => path.steps[k])
  const entries = entryOrder(path)
  const entered = entries.map(({ name }) => name)
  if (steps.length < 2 || entered.length === 0) return []
  const leading = [...(selected ?? []).slice(0, FIRST_CURVES), ...entered.slice(0, FIRST_CURVES)]
  const names = [...new Set([...leading, ...(selected ?? []), ...entered])].slice(0, MOST_CURVES)
  const which = selected?.length
    ? 'the strongest chosen and the first to enter'
    : 'the first to enter'
  const omission =
    names.length < entered.length
      ? ` Of ${entered.length} predictors, ${names.length} are drawn: ${which}.`
      : ''
  const explainedAt = new Map(path.steps.map(({ lambda, explained }) => [lambda, explained]))
  const rules =
    (chosen !== undefined ? ruleAt(chosen, 'chosen') : selected && nearestStep(path, selected)) ??
    []
  // Far past the choice, a crowded path belongs to other predictors, and the chosen end at 0.
  const least = names.length < entered.length ? PAST_CHOICE * (rules[0]?.value ?? 0) : 0
  const shown = steps.filter(({ lambda }, k) => lambda >= least || k < 2)
  const cut = shown.length < steps.length ? ' The curves stop soon after the choice.' : ''
  const drawn = new Set(names)
  const effects = shown.map((step) => standardizedEffects(path, step, drawn))
  const x = steps.map(({ lambda }) => lambda)
  const shared = { kind: 'plot', section: 'Path', x: LAMBDA_AXIS, rules } as const
  const [measure, label] = isLeastSquares(path)
    ? ['Variance', 'R²']
    : ['Deviance', 'share explained']
  const isChosen = new Set(selected)
  return [
    {
      ...shared,
      title: 'Effects along the path',
      caption: `Each coefficient times its predictor's deviation${isLeastSquares(path) ? ", over the response's" : ''}; for several levels, classes or responses, their typical size. The penalty weakens to the right.${selected ? ' Those not chosen are dashed.' : ''}${omission}${cut}`,
      y: { label: 'standardised effect' },
      labelCurves: true,
      curves: names.map((name) => ({
        name,
        x: x.slice(0, shown.length),
        y: effects.map((each) => each.get(name) ?? 0),
        ...(selected && !isChosen.has(name) && { style: 'dashed' as const }),
      })),
    },
    {
      ...shared,
      title: `${measure} explained`,
      caption: 'On the rows that were fitted, so it flatters the right-hand end.',
      y: { label, include: [0, 1] },
      curves: [{ name: label, x, y: steps.map(({ explained }) => explained) }],
    },
    {
      kind: 'table',
      section: 'Path',
      title: 'Order of entry',
      ...(entries.length > MOST_CURVES && {
        caption: `The first ${MOST_CURVES} of ${entries.length}.`,
      }),
      columns: ['place', 'predictor', 'first lambda', `${label} there`],
      rows: entries
        .slice(0, MOST_CURVES)
        .map(({ name, lambda }, i) => [i + 1, name, lambda, explainedAt.get(lambda) ?? null]),
    },
  ]
}
