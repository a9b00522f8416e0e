import * as Plot from '@observablehq/plot'
import type { Curve, Histogram, PlotView, Series } from '@vs/core'
import { sum } from 'd3-array'
import { canPlace, type Scale } from './axis'
import { DASHES } from './legend'
import { GREY, INK } from './palette'

/** More points than these are a handful no longer, and then a cloud. */
const HANDFUL = 60
const CLOUD = 500
const RUG_PLACES = 200

/** Pairs for Plot, which leaves a gap at NaN. */
const pairsOf = ({ x, y }: Series, view: PlotView) =>
  x.map((each, i) => (canPlace(each, view.x) && canPlace(y[i], view.y) ? [each, y[i]] : [NaN, NaN]))

/** Points grow smaller and fainter as they grow many. A lone one is a highlight. */
export function pointMark(series: Series, view: PlotView, fill: string): Plot.Markish {
  const count = sum(view.points ?? [], ({ x }) => x.length)
  const look =
    series.x.length === 1
      ? { r: 5, stroke: 'white' }
      : count > HANDFUL
        ? { r: count > CLOUD ? 1.8 : 2.4, fillOpacity: 0.55 }
        : { r: 3.2, fillOpacity: 0.85 }
  return Plot.dot(pairsOf(series, view), { fill, ...look })
}

/** Values outside the plot are left out, and those that share a place get one tick. */
export function rugMark({ rug }: PlotView, { options }: Scale): Plot.Markish {
  if (!rug) return null
  const { apply } = Plot.scale({ x: { ...options, inset: 0, range: [0, RUG_PLACES] } })
  const ticks = new Map(rug.map((value) => [Math.round(apply(value)), value]))
  const x = [...ticks].filter(([at]) => at >= 0 && at <= RUG_PLACES).map(([, value]) => value)
  const look = { stroke: INK, strokeOpacity: 0.45, strokeWidth: 1, ariaDescription: 'rug' }
  const shape = { draw: (path: CanvasPath) => [path.moveTo(0, 0), path.lineTo(0, -6)] }
  return Plot.vector(x, { x, frameAnchor: 'bottom', anchor: 'start', shape, ...look })
}

const interpolation = ({ style }: Curve) => (style === 'step' ? 'step-after' : 'linear')

export function bandMark(curve: Curve, fill: string): Plot.Markish {
  const { x, band } = curve
  const look = { fill, fillOpacity: 0.18, curve: interpolation(curve) } as const
  return band && Plot.areaY(x, { x, y1: band.lower, y2: band.upper, ...look })
}

export function curveMarks(curve: Curve, view: PlotView, stroke: string): Plot.Markish {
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
export function stackBins(histograms: readonly Histogram[]) {
  const heights: number[] = []
  return histograms.flatMap(({ name, x, y }) =>
    y.map((count, bin) => {
      const y1 = heights[bin] ?? 0
      heights[bin] = y1 + count
      return { name, x1: x[bin], x2: x[bin + 1], y1, y2: heights[bin] }
    }),
  )
}
