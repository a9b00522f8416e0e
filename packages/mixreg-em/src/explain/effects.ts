import type { Evidence, PlotView, Series } from '@vs/core'
import { extremesOf, range, sum } from '@vs/core/numeric'
import { continued } from '../components/gaussian/scale'
import { ONES, ownerOf, sourcesOf } from '../data/variables'
import { bestBy } from '../numbers'
import type { Answer } from './answer'
import { zScore } from './evidence'
import { fittedValues, groupName, rowsToDraw } from './picture'

const MOST_PANELS = 4
const CURVE_POINTS = 40
const TREND_BINS = 8
/** Adjusted values may pass the data's range by this share of it before they stop looking like data. */
const MARGIN = 0.05

/** Means over equal runs of some points, from left to right. */
function trendOf({ name, x, y }: Series): Series {
  const order = range(x.length).sort((a, b) => x[a] - x[b])
  const bins = Math.min(TREND_BINS, Math.ceil(x.length / 5))
  const runs = range(bins).map((bin) =>
    order.slice((bin * x.length) / bins, ((bin + 1) * x.length) / bins),
  )
  const means = (values: readonly number[]) =>
    runs.map((run) => sum(run.map((i) => values[i])) / run.length)
  return { name, x: means(x), y: means(y) }
}

function curveOf({ name, x, y }: Series): Series {
  const order = range(x.length).sort((a, b) => x[a] - x[b])
  const kept = order.filter(
    (_, i) => i % Math.ceil(x.length / CURVE_POINTS) === 0 || i < 5 || i >= x.length - 5,
  )
  return { name, x: kept.map((i) => x[i]), y: kept.map((i) => y[i]) }
}

function staysWithin(adjusted: readonly Series[], data: readonly Series[]): boolean {
  const [[low, high], [least, most]] = [adjusted, data].map((series) =>
    extremesOf(Float64Array.from(series.flatMap(({ y }) => y))),
  )
  return Math.max(least - low, high - most) <= MARGIN * (most - least)
}

/**
 * A response against a predictor, adjusted for the others. Among correlated predictors one cannot
 * move while the rest stay, and adjusted values would be absurd: the rows are then drawn as they are.
 */
function effectPlot(answer: Answer, predictor: number, m: number): PlotView {
  const { frame, study } = answer.search
  const { name, values } = study.columns[predictor]
  const { members, note } = rowsToDraw(answer)
  const { groups, label: linked } = fittedValues(answer, m)
  const scale = answer.model.scales?.[m]
  const back = scale ? continued(scale, scale.range).back : (value: number) => value
  const label = scale ? answer.model.responses[m] : linked
  const isOwn = (column: number) => {
    const [variable] = column === ONES ? [] : ownerOf(study, column)
    return (
      variable !== undefined &&
      sourcesOf(study, variable).length === 1 &&
      sourcesOf(study, variable)[0] === predictor
    )
  }
  const adjusted = groups.map(({ regression: { columns, coefficients }, scale, fitted }, k) => {
    const own = frame.scoped(() =>
      frame
        .combine(
          {
            columns,
            coefficients: coefficients.map((b, j) => (isOwn(columns[j]) ? scale * b : 0)),
          },
          frame.vector(),
        )
        .slice(),
    )
    const rest = sum(members[k].map((row) => fitted[row] - own[row])) / members[k].length
    return own.map((each) => each + rest)
  })
  const seriesOf = (value: (k: number, row: number) => number) =>
    members.flatMap((rows, k) =>
      rows.length > 0
        ? {
            name: groupName(k),
            x: rows.map((row) => values[row]),
            y: rows.map((row) => back(value(k, row))),
          }
        : [],
    )
  const raw = seriesOf((k, row) => groups[k].fitted[row] + groups[k].residuals[row])
  const partial = seriesOf((k, row) => adjusted[k][row] + groups[k].residuals[row])
  const isAdjusted =
    groups[0].regression.columns.some(isOwn) &&
    !answer.model.roles?.isDiffuse &&
    staysWithin(partial, raw)
  const isAlone = answer.model.support[answer.model.responses[m]].length === 1
  const caption = isAdjusted
    ? isAlone
      ? ''
      : "The other predictors are held at each group's means."
    : 'The rows as they are. A line follows the mean of the fitted values.'
  return {
    kind: 'plot',
    section: 'The strongest predictors',
    title: `${label} against ${name}`,
    ...(caption + note && { caption: (caption + note).trim() }),
    x: { label: name },
    y: { label },
    points: isAdjusted ? partial : raw,
    curves: isAdjusted
      ? seriesOf((k, row) => adjusted[k][row]).map(curveOf)
      : seriesOf((k, row) => groups[k].fitted[row]).map(trendOf),
  }
}

/** The strongest numeric predictors, each against the response that it matters most for. */
export function effectPlots(answer: Answer, ranking: readonly Evidence[]): PlotView[] {
  const {
    search: { study },
    model,
    terms,
  } = answer
  const numeric = ranking
    .slice(0, 5 * MOST_PANELS)
    .map(({ name }) => study.columns.findIndex((column) => column.name === name))
    .filter((j) => !study.columns[j].levels)
  return numeric.slice(0, MOST_PANELS).map((predictor) => {
    const own = range(terms.owners.length).filter((term) =>
      sourcesOf(study, terms.owners[term]).includes(predictor),
    )
    const strength = (m: number) =>
      sum(
        model.components.flatMap((component) => own.map((term) => zScore(component, m, term) ** 2)),
      )
    return effectPlot(answer, predictor, bestBy(range(model.responses.length), strength) ?? 0)
  })
}
