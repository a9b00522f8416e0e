import * as Plot from '@observablehq/plot'
import type { Curve, Histogram, PlotView, Rule, Series } from '@vs/core'
import { sum } from 'd3-array'
import { canPlace, createScale } from './axis'
import { BOTTOM_MARGIN, DEFAULT_WIDTH, drawSvg, type SvgOptions, TITLE_ROOM } from './draw'
import { createLegend, DASHES, type LegendEntry } from './legend'
import { createPalette, GREY } from './palette'
import { ruleMarks } from './rules'

const ASPECT_RATIO = 0.58
const RIGHT_MARGIN = 14
const TOP_MARGIN = 6
/** More points than these are a handful no longer, and then a cloud. */
const HANDFUL = 60
const CLOUD = 500

type Colours = ReadonlyMap<string, string>

/** Pairs for Plot, which leaves a gap at NaN. */
const pairsOf = ({ x, y }: Series, view: PlotView) =>
  x.map((each, i) => (canPlace(each, view.x) && canPlace(y[i], view.y) ? [each, y[i]] : [NaN, NaN]))

/** Points grow smaller and fainter as they grow many. A lone one is a highlight. */
function pointMark(series: Series, view: PlotView, fill: string): Plot.Markish {
  const count = sum(view.points ?? [], ({ x }) => x.length)
  const look =
    series.x.length === 1
      ? { r: 5, stroke: 'white' }
      : count > HANDFUL
        ? { r: count > CLOUD ? 1.8 : 2.4, fillOpacity: 0.55 }
        : { r: 3.2, fillOpacity: 0.85 }
  return Plot.dot(pairsOf(series, view), { fill, ...look })
}

const interpolation = ({ style }: Curve) => (style === 'step' ? 'step-after' : 'linear')

function bandMark(curve: Curve, fill: string): Plot.Markish {
  const { x, band } = curve
  const look = { fill, fillOpacity: 0.18, curve: interpolation(curve) } as const
  return band && Plot.areaY(x, { x, y1: band.lower, y2: band.upper, ...look })
}

function curveMarks(curve: Curve, view: PlotView, stroke: string): Plot.Markish {
  const pairs = pairsOf(curve, view)
  if (pairs.length === 1) return Plot.dot(pairs, { fill: stroke })
  const shape = { curve: interpolation(curve) } as const
  const strokeDasharray = curve.style === 'dashed' ? DASHES : undefined
  // A white edge sets a line off from a cloud of its own colour, but would hide a few points.
  const isOverPoints = view.points?.some(({ name, x }) => name === curve.name && x.length > CLOUD)
  return [
    isOverPoints ? Plot.line(pairs, { ...shape, stroke: 'white', strokeWidth: 4.5 }) : null,
    Plot.line(pairs, { ...shape, stroke, strokeDasharray, strokeWidth: stroke === GREY ? 1 : 2 }),
  ]
}

/** Each histogram's bins, standing on those of the histograms before it. */
function stackBins(histograms: readonly Histogram[]) {
  const heights: number[] = []
  return histograms.flatMap(({ name, x, y }) =>
    y.map((count, bin) => {
      const y1 = heights[bin] ?? 0
      heights[bin] = y1 + count
      return { name, x1: x[bin], x2: x[bin + 1], y1, y2: heights[bin] }
    }),
  )
}

function legendEntries(view: PlotView, names: readonly string[], colours: Colours): LegendEntry[] {
  if (names.length < 2) return []
  const entries = [...colours].map(([name, colour]): LegendEntry => {
    const named = (series: Series) => series.name === name
    const curve = view.curves?.find(named)
    const line = curve?.style === 'dashed' ? 'dashed' : 'line'
    return { name, colour, swatch: view.points?.some(named) ? 'dot' : curve ? line : 'square' }
  })
  const others = names.length - colours.size
  if (others > 0) entries.push({ name: `${others} more`, colour: GREY, swatch: 'square' })
  return entries
}

/** Curves, points and histograms on two axes. */
export function plotSvg(view: PlotView, options: SvgOptions = {}): string {
  const { width = DEFAULT_WIDTH, palette = createPalette() } = options
  const { points = [], curves = [], histograms = [], rules = [] } = view
  const series = [...histograms, ...points, ...curves]
  const names = [...new Set(series.map(({ name }) => name))]
  const colours = palette(names)
  const colourOf = ({ name }: { name: string }) => colours.get(name) ?? GREY
  const legend = createLegend(legendEntries(view, names, colours), width)

  const bins = stackBins(histograms)
  const ruled = (axis: Rule['axis']) => rules.filter((rule) => rule.axis === axis)
  const valuesOf = (axis: Rule['axis']) =>
    series.flatMap((each) => each[axis]).concat(ruled(axis).map(({ value }) => value))
  const heights = valuesOf('y').concat(
    bins.flatMap(({ y1, y2 }) => [y1, y2]),
    curves.flatMap(({ band }) => (band ? band.lower.concat(band.upper) : [])),
  )
  const frameHeight = Math.round(width * ASPECT_RATIO)
  const y = createScale(view.y, heights, frameHeight, 'y')
  const marginLeft = TITLE_ROOM + y.labelWidth + 7
  const x = createScale(view.x, valuesOf('x'), width - marginLeft - RIGHT_MARGIN, 'x')
  const marginTop = legend.height + TOP_MARGIN

  return drawSvg({
    width,
    height: marginTop + frameHeight + BOTTOM_MARGIN,
    marginTop,
    marginLeft,
    marginRight: Math.max(RIGHT_MARGIN, x.labelWidth / 2 - 6),
    marginBottom: BOTTOM_MARGIN,
    x: x.options,
    y: y.options,
    color: { type: 'identity' },
    marks: [
      legend.marks,
      Plot.rect(bins, { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', fill: colourOf, insetRight: 1 }),
      curves.map((curve) => bandMark(curve, colourOf(curve))),
      points
        .toSorted((a, b) => b.x.length - a.x.length)
        .map((each) => pointMark(each, view, colourOf(each))),
      // The first curves matter most, so they are drawn last.
      curves.toReversed().map((curve) => curveMarks(curve, view, colourOf(curve))),
      ruleMarks(ruled('x'), view.x, x),
      ruleMarks(ruled('y'), view.y, y),
    ],
  })
}
