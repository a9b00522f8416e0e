import * as Plot from '@observablehq/plot'
import type { HeatMapView } from '@vs/core'
import { clamp } from '@vs/core/numeric'
import { cross, extent, range, ticks } from 'd3-array'
import { axisLabel, everyNth, formatTick, WIDEST_LABEL } from './axis'
import { DEFAULT_WIDTH, drawSvg, type SvgOptions, TITLE_ROOM } from './draw'
import { hatchMark } from './hatch'
import { createLegend, type LegendEntry } from './legend'
import { INK } from './palette'
import { FONT_SIZE, fitText, formatValue, printable, widest } from './text'

const CELL_WIDTH = { least: 12, ample: 60, most: 110 }
const CELL_HEIGHT = { least: 15, most: 30 }
const PREFERRED_HEIGHT = 280
const LABEL_GAP = 8
const LINE_HEIGHT = FONT_SIZE + 2
const LEGEND_STEPS = 4
/** Past this share of the scale, a cell is too dark for dark text. */
const DARK = 0.55
/** A sequential scale starts this far from white, so that its least value still shows. */
const PALEST = 0.15
/** With more cells the map is a picture: figures would hide it, and tooltips swell the file. */
const MOST_CELLS = { written: 200, withTooltips: 600 }

const wholeWithin = (value: number, { least, most }: typeof CELL_HEIGHT) =>
  Math.floor(clamp(value, least, most))

function colourScale(view: HeatMapView, values: readonly number[]) {
  const [low = 0, high = 0] = extent(values.concat(view.include ?? []))
  const reach = Math.max(-low, high) || 1
  const isDiverging = view.scale === 'diverging'
  const [from, to] = isDiverging ? [-reach, reach] : [low, high > low ? high : low + reach]
  const scheme = isDiverging ? 'BuRd' : 'Blues'
  const shades = isDiverging ? [0, 1] : [PALEST, 1]
  const { apply } = Plot.scale({
    color: { type: 'linear', domain: [from, to], range: shades, scheme },
  })
  const swatches = ticks(from, to, LEGEND_STEPS).map(
    (tick): LegendEntry => ({ name: formatTick(tick), colour: apply(tick), swatch: 'square' }),
  )
  const depth = (value: number) =>
    isDiverging ? Math.abs(value) / reach : (value - from) / (to - from)
  return {
    entries: [{ name: view.label }, ...swatches],
    fill: (value: number): string => apply(value),
    ink: (value: number) => (depth(value) > DARK ? 'white' : INK),
  }
}

/** Column names lie level if they fit, or are numbers, of which some can go. Others stand up. */
function columnLabels(names: readonly string[], cellWidth: number) {
  const level = widest(names) + LABEL_GAP
  const isLevel = level <= cellWidth || names.every((name) => Number.isFinite(Number(name)))
  const shown = (names.length * cellWidth) / (isLevel ? level : LINE_HEIGHT - 1)
  return {
    height: LABEL_GAP + (isLevel ? LINE_HEIGHT : widest(names)),
    options: { ticks: everyNth(range(names.length), shown), tickRotate: isLevel ? 0 : -90 },
  }
}

const bandsOf = (names: readonly string[]): Plot.ScaleOptions => ({
  type: 'band',
  domain: range(names.length),
  padding: 0,
  tickSize: 0,
  tickPadding: 5,
  tickFormat: (index) => names[index],
})

/** A grid of coloured cells, with their values written in where there is room. */
export function heatMapSvg(view: HeatMapView, options: SvgOptions = {}): string {
  const { width: wanted = DEFAULT_WIDTH } = options
  const spareWidth = wanted - TITLE_ROOM - view.columns.length * CELL_WIDTH.ample
  const rows = view.rows.map((name) => fitText(name, Math.max(WIDEST_LABEL, spareWidth)))
  const columns = view.columns.map((name) => fitText(name, WIDEST_LABEL))
  const cells = cross(range(rows.length), range(columns.length), (y, x) => ({
    x,
    y,
    value: view.values[y][x] ?? Number.NaN,
  })).filter(({ value }) => Number.isFinite(value))
  const values = cells.map(({ value }) => value)
  const figures = values.map((value) => formatValue(value, 2))
  const colours = colourScale(view, values)

  const marginLeft = widest(rows) + LABEL_GAP + (view.rowLabel ? TITLE_ROOM : 0)
  const cellWidth = wholeWithin((wanted - marginLeft - LABEL_GAP) / columns.length, CELL_WIDTH)
  const frameWidth = cellWidth * columns.length
  const frameHeight = wholeWithin(PREFERRED_HEIGHT / rows.length, CELL_HEIGHT) * rows.length
  const width = Math.max(wanted, marginLeft + frameWidth + LABEL_GAP)
  const hasBlanks = cells.length < rows.length * columns.length
  const blank: LegendEntry = { name: view.blank ?? 'no value', swatch: 'hatch' }
  const legend = createLegend(colours.entries.concat(hasBlanks ? blank : []), width)
  const labels = columnLabels(columns, cellWidth)
  const marginBottom = labels.height + (view.columnLabel ? TITLE_ROOM : 0)
  const isWritten = cells.length <= MOST_CELLS.written && widest(figures) + LABEL_GAP <= cellWidth
  const title = ({ x, y, value }: (typeof cells)[number]) =>
    printable(`${view.rows[y]}, ${view.columns[x]}: ${formatValue(value, 4)}`)

  return drawSvg({
    width,
    height: legend.height + frameHeight + marginBottom,
    marginTop: legend.height,
    marginLeft,
    marginRight: width - marginLeft - frameWidth,
    marginBottom,
    ariaLabel: printable(view.title ?? ''),
    x: { ...bandsOf(columns), ...labels.options, ...axisLabel(view.columnLabel, wanted) },
    y: { ...bandsOf(rows), ...axisLabel(view.rowLabel, frameHeight + marginBottom) },
    color: { type: 'identity' },
    marks: [
      legend.marks,
      hasBlanks ? hatchMark(frameWidth, frameHeight) : null,
      Plot.cell(cells, {
        x: 'x',
        y: 'y',
        fill: values.map(colours.fill),
        stroke: 'white',
        title: cells.length <= MOST_CELLS.withTooltips ? title : undefined,
      }),
      Plot.frame({ stroke: INK, strokeOpacity: 0.15 }),
      Plot.text(isWritten ? cells : [], {
        x: 'x',
        y: 'y',
        text: figures,
        fill: values.map(colours.ink),
        pointerEvents: 'none',
      }),
    ],
  })
}
