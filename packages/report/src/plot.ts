import * as Plot from '@observablehq/plot'
import type { PlotView, Rule, Series } from '@vs/core'
import { createScale } from './axis'
import { curveLabels } from './curve-labels'
import { BOTTOM_MARGIN, DEFAULT_WIDTH, drawSvg, type SvgOptions, TITLE_ROOM } from './draw'
import { createLegend, type LegendEntry } from './legend'
import { bandMark, curveMarks, pointMark, rugMark, stackBins } from './marks'
import { createPalette, cycledColour, GREY } from './palette'
import { ruleMarks } from './rules'
import { printable } from './text'

const ASPECT_RATIO = 0.58
const RIGHT_MARGIN = 14
const TOP_MARGIN = 6

type Colours = ReadonlyMap<string, string>

/** `unnamed` counts the curves that found no room for a label. */
function legendEntries(
  view: PlotView,
  names: readonly string[],
  colours: Colours,
  unnamed: number,
): LegendEntry[] {
  if (names.length < 2 && !view.labelCurves) return []
  const entries = [...colours].map(([name, colour]): LegendEntry => {
    const named = (series: Series) => series.name === name
    const curve = view.curves?.find(named)
    const line = curve?.style === 'dashed' ? 'dashed' : 'line'
    return { name, colour, swatch: view.points?.some(named) ? 'dot' : curve ? line : 'square' }
  })
  const others = names.length - colours.size + unnamed
  if (others > 0) entries.push({ name: `${others} more`, colour: GREY, swatch: 'square' })
  return entries
}

/** Curves, points and histograms on two axes. */
export function plotSvg(view: PlotView, options: SvgOptions = {}): string {
  const { width = DEFAULT_WIDTH, palette = createPalette() } = options
  const { points = [], curves = [], histograms = [], rules = [] } = view
  const series = [...histograms, ...points, ...curves]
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
  const labels = curveLabels(view, y, frameHeight)
  const marginLeft = TITLE_ROOM + y.labelWidth + 7
  const frameWidth = width - marginLeft - Math.max(RIGHT_MARGIN, labels.width)
  const x = createScale(view.x, valuesOf('x'), frameWidth, 'x')
  const marginRight = Math.max(RIGHT_MARGIN, labels.width, x.labelWidth / 2 - 6)

  const keyed = view.labelCurves ? [...histograms, ...points] : series
  const names = [...new Set(keyed.map(({ name }) => name))]
  const colours = palette(names)
  const cycled = new Map(labels.names.map((name, index) => [name, cycledColour(index)]))
  const colourOf = ({ name }: { name: string }) => cycled.get(name) ?? colours.get(name) ?? GREY
  const unnamed = view.labelCurves ? curves.length - labels.names.length : 0
  const legend = createLegend(legendEntries(view, names, colours, unnamed), width)
  const marginTop = legend.height + TOP_MARGIN

  return drawSvg({
    width,
    height: marginTop + frameHeight + BOTTOM_MARGIN,
    marginTop,
    marginLeft,
    marginRight,
    marginBottom: BOTTOM_MARGIN,
    ariaLabel: printable(view.title ?? ''),
    x: x.options,
    y: y.options,
    color: { type: 'identity' },
    marks: [
      legend.marks,
      labels.marksAt(width - marginRight, marginTop, colourOf),
      rugMark(view, x),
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
