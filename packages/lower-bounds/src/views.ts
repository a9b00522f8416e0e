import type { Curve, PlotView, View } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import { planTables } from './describe'
import { familiesOf } from './families'
import { type Plan, planSampleSize, type Query } from './planner'
import { checkBounded } from './problem'

const DIMENSIONS_DRAWN = 12
const SIZES_DRAWN = 80
/** The diagram runs to this d at least. */
const WIDEST_DIMENSION = 1e9
/** Past this many powers of ten, an axis shows log₁₀ n. */
const MOST_DECADES = 15

const evenly = (from: number, to: number, count: number) =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1))

/** An axis for sample sizes given by their log₁₀, and their places on it. */
function sizeAxis(log10s: readonly number[]) {
  return log10s.every((log10) => Math.abs(log10) <= MOST_DECADES)
    ? {
        axis: { label: 'n = rows / noise variance', log: true },
        place: (log10: number) => 10 ** log10,
      }
    : {
        axis: { label: 'log₁₀ (rows / noise variance)' },
        place: (log10: number) => log10,
      }
}

function dimensionsAround({ d, relevant, sparsity = relevant }: Query): number[] {
  const ends = [2 * sparsity, Math.max(d, WIDEST_DIMENSION)].map(Math.log)
  const spaced = evenly(ends[0], ends[1], DIMENSIONS_DRAWN).slice(0, -1)
  const last = Math.max(d, WIDEST_DIMENSION)
  return [...new Set([d, last, ...spaced.map((x) => Math.round(Math.exp(x)))])].sort(
    (a, b) => a - b,
  )
}

/** The necessary and the sufficient sample sizes against d. The query's own n and d are marked. */
export function phaseDiagram(query: Query, dimensions = dimensionsAround(query)): PlotView {
  const plans = dimensions.map((d) => planSampleSize({ ...query, d, n: undefined }))
  const { error } = plans[0].query
  const floor = plans.map(({ necessary }) => necessary?.log10)
  const ceilings = plans[0].estimators.map(({ estimator, tuning }, i) => ({
    name: `${estimator} (${tuning})`,
    style: tuning === 'paper' ? ('dashed' as const) : undefined,
    log10s: plans.map(({ estimators }) =>
      estimators[i].errorBound <= error ? estimators[i].log10 : undefined,
    ),
  }))
  const lines = [{ name: 'lower bound', style: undefined, log10s: floor }, ...ceilings]
  const own = query.n === undefined ? [] : [Math.log10(query.n)]
  const { axis, place } = sizeAxis([
    ...own,
    ...lines.flatMap(({ log10s }) => log10s.map((x) => x ?? 0)),
  ])
  const curves = lines.map(
    ({ name, style, log10s }): Curve => ({
      name,
      style: style ?? 'solid',
      x: dimensions.filter((_, i) => log10s[i] !== undefined),
      y: log10s.filter((log10) => log10 !== undefined).map(place),
    }),
  )
  return {
    kind: 'plot',
    title: 'Phase diagram',
    caption: `Below the lower bound, no method keeps its error to ${formatNumber(error)}. Above each other curve, that estimator is proved to.`,
    x: { label: 'variables d', log: true },
    y: axis,
    curves: curves.filter(({ x }) => x.length > 0),
    points: own.map((log10) => ({ name: 'your problem', x: [query.d], y: [place(log10)] })),
  }
}

function errorCurves({ query, necessary, sufficient }: Plan): PlotView {
  const own = query.n === undefined ? [] : [Math.log10(query.n)]
  const marks = [...own, sufficient.log10, (necessary ?? sufficient).log10]
  const log10s = evenly(Math.min(...marks) - 1.5, Math.max(...marks) + 0.25, SIZES_DRAWN)
  const { axis, place } = sizeAxis(log10s)
  const curves = familiesOf(checkBounded(query)).map(({ name, errorAt }) => ({
    name,
    x: log10s.map(place),
    y: log10s.map((log10) => errorAt(log10 * Math.LN10 + Math.log(query.kappa))),
  }))
  return {
    kind: 'plot',
    title: 'The error that no method can avoid',
    caption: 'Each curve is a lower bound from one family of hard functions; the highest applies.',
    x: axis,
    y: { label: 'chance of a wrong selection' },
    curves,
    rules: [
      { axis: 'y', value: query.error, label: 'target' },
      { axis: 'x', value: place(sufficient.log10), label: 'proved enough' },
      ...own.map((log10) => ({ axis: 'x' as const, value: place(log10), label: 'your n' })),
    ],
  }
}

/** What a report draws of a Plan. */
export const planViews = (plan: Plan): View[] => [
  phaseDiagram(plan.query),
  errorCurves(plan),
  ...planTables(plan),
]
