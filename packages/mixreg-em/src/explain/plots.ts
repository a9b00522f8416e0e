import { createRandom, type HeatMapView, type PlotView, type Series } from '@vs/core'
import { byName } from '@vs/core/columns'
import { range } from '@vs/core/numeric'
import { extent } from 'simple-statistics'
import type { Frame } from '../data/frame'
import { ONES, termAt } from '../data/study'
import { marginalVariances } from '../em/covariance'
import { termNames } from '../model/mixture'
import type { Fit } from '../search/fit'
import { certaintyPlot, residualPlot } from './checks'
import { groupName, histogramsOf, type Picture, residual } from './picture'

const MOST_POINTS = 1000
const MOST_PANELS = 4
const MOST_CELLS_ACROSS = 30

/** Every slope of the model, by its size plus how much it differs between the groups. */
function slopesOf({ frame, fit }: Picture) {
  const { study } = frame
  const names = termNames(study.variables)
  const all = fit.components[0].regressions.flatMap(({ columns }, m) =>
    columns.flatMap((column, j) => {
      const slopes = fit.components.map(({ regressions }) => regressions[m].coefficients[j])
      const interest =
        Math.max(...slopes) - Math.min(...slopes) + Math.max(...slopes.map(Math.abs)) / 2
      return column === ONES ? [] : { m, column, name: names[column - 1], slopes, interest }
    }),
  )
  return all.sort((a, b) => b.interest - a.interest)
}

type Slope = ReturnType<typeof slopesOf>[number]

/** One response against one predictor, with the other predictors set to their means. */
function linesPlot(picture: Picture, { m, column, name, slopes }: Slope): PlotView {
  const { frame, fit, members } = picture
  const [response, term] = [frame.study.responses[m], termAt(frame.study, column)]
  const x = frame.matrix.column(column)
  const seriesOf = (k: number, xs: readonly number[], offsets: readonly number[]): Series => {
    const level = frame.study.intercept ? fit.components[k].regressions[m].coefficients[0] : 0
    return {
      name: groupName(k),
      x: xs.map((value) => term.centre + term.scale * value),
      y: xs.map(
        (value, i) => response.centre + response.scale * (level + slopes[k] * value + offsets[i]),
      ),
    }
  }
  const xs = members.map((rows) => rows.map((row) => x[row]))
  const isAlone = fit.structure.support[m].length === 1
  return {
    kind: 'plot',
    section: 'The groups and their lines',
    title: `${response.name} against ${name}`,
    ...(!isAlone && {
      caption: 'Adjusted for the other predictors, which are set to their means.',
    }),
    x: { label: name },
    y: { label: response.name },
    points: members.map((rows, k) =>
      seriesOf(
        k,
        xs[k],
        rows.map((row) => residual(picture, k, m, row)),
      ),
    ),
    curves: xs.flatMap((own, k) =>
      own.length > 0 ? seriesOf(k, [Math.min(...own), Math.max(...own)], [0, 0]) : [],
    ),
  }
}

function heatMap({ frame, fit }: Picture, slopes: readonly Slope[]): HeatMapView[] {
  const { responses } = frame.study
  const groups = range(fit.sizes.length)
  const shown = [...new Set(slopes.map(({ m }) => m))]
    .slice(0, Math.ceil(MOST_CELLS_ACROSS / groups.length))
    .sort((a, b) => byName(responses[a], responses[b]))
  const columns = [...new Set(slopes.map(({ name }) => name))].slice(0, MOST_CELLS_ACROSS)
  if (slopes.length < 2) return []
  const cell = (m: number, k: number, name: string) =>
    slopes.find((slope) => slope.m === m && slope.name === name)?.slopes[k] ?? null
  return [
    {
      kind: 'heatmap',
      section: 'Coefficients',
      title: 'Slopes by group',
      caption:
        'The largest slopes, in interquartile ranges of the response for each standard deviation of the predictor.',
      label: 'standardised slope',
      scale: 'diverging',
      rows: shown.flatMap((m) => groups.map((k) => `${responses[m].name}, ${groupName(k)}`)),
      columns,
      values: shown.flatMap((m) => groups.map((k) => columns.map((name) => cell(m, k, name)))),
    },
  ]
}

/** The responses themselves, for groups that no numeric predictor draws apart. */
function responsesPlot({ frame, fit, members }: Picture, labels: Int32Array): PlotView {
  const separation = (m: number) => {
    const levels = fit.components.map(({ regressions }) => regressions[m].coefficients[0] ?? 0)
    const spreads = fit.components.map((component) => Math.sqrt(marginalVariances(component)[m]))
    return (Math.max(...levels) - Math.min(...levels)) / Math.max(...spreads)
  }
  const [first, second] = range(frame.study.responses.length)
    .sort((a, b) => separation(b) - separation(a))
    .map((m) => frame.study.responses[m])
  const plot = { kind: 'plot', section: 'The groups', x: { label: first.name } } as const
  if (!second) {
    const histograms = histogramsOf(
      labels,
      members.length,
      (row) => first.values[row],
      extent(Array.from(first.values)),
    )
    return { ...plot, title: first.name, y: { label: 'rows' }, histograms }
  }
  const points = members.map((rows, k) => ({
    name: groupName(k),
    x: rows.map((row) => first.values[row]),
    y: rows.map((row) => second.values[row]),
  }))
  return {
    ...plot,
    title: `${second.name} against ${first.name}`,
    y: { label: second.name },
    points,
  }
}

export function plotsOf(
  frame: Frame,
  fit: Fit,
  shares: readonly Float64Array[],
  labels: Int32Array,
) {
  const rows = createRandom(0, 'plots').sample(labels.length, MOST_POINTS)
  const members = shares.map((_, k) => rows.filter((row) => labels[row] === k))
  const picture = { frame, fit, members }
  const slopes = slopesOf(picture)
  const numeric = slopes.filter(({ column }) => termAt(frame.study, column).code === undefined)
  const lines = numeric.slice(0, MOST_PANELS).map((slope) => linesPlot(picture, slope))
  return {
    groups: lines.length > 0 ? lines : [responsesPlot(picture, labels)],
    coefficients: heatMap(picture, slopes),
    checks: [
      ...(shares.length > 1 ? [certaintyPlot(shares, labels)] : []),
      residualPlot(picture, slopes[0]?.m ?? 0),
    ],
  }
}
