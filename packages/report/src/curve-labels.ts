import * as Plot from '@observablehq/plot'
import type { Curve, PlotView } from '@vs/core'
import { maxIndex, minIndex, sort } from 'd3-array'
import { canPlace, INSET, type Scale } from './axis'
import { at } from './legend'
import { FONT_SIZE, fitText, widest } from './text'

const LINE_HEIGHT = FONT_SIZE + 1
/** From the frame's edge to the text, crossed by a line from the curve's end. */
const LEADER = 16
const WIDEST_NAME = 130

/** The nearest positions, in the same order, that are a line apart and within the frame. */
function spread(wanted: readonly number[], height: number): number[] {
  const placed = [...wanted]
  for (let i = 1; i < placed.length; i++) {
    placed[i] = Math.max(placed[i], placed[i - 1] + LINE_HEIGHT)
  }
  for (let i = placed.length - 1; i >= 0; i--) {
    placed[i] = Math.min(placed[i], (placed[i + 1] ?? height + LINE_HEIGHT) - LINE_HEIGHT)
  }
  return placed
}

/** Names in the right margin, for as many of the first curves as its height has room for. */
export function curveLabels(view: PlotView, y: Scale, height: number) {
  const { apply } = Plot.scale({ y: { ...y.options, inset: 0, range: [height - INSET, INSET] } })
  const endOf = ({ x, y }: Curve) => y[(view.x.reverse ? minIndex : maxIndex)(x)]
  const named = (view.labelCurves ? (view.curves ?? []) : [])
    .filter((curve) => canPlace(endOf(curve), view.y))
    .slice(0, height / LINE_HEIGHT)
  const labels = sort(
    named.map((curve) => ({ name: curve.name, end: apply(endOf(curve)) as number })),
    ({ end }) => end,
  )
  const texts = labels.map(({ name }) => fitText(name, WIDEST_NAME))
  const places = spread(
    labels.map(({ end }) => end),
    height,
  )

  const marksAt = (right: number, top: number, colourOf: (label: { name: string }) => string) =>
    labels.map((label, index) => {
      const draw = (path: CanvasPath) => {
        path.moveTo(-4, label.end)
        path.lineTo(LEADER - 3, places[index])
      }
      const leader = { shape: { draw }, stroke: colourOf(label), strokeWidth: 1 }
      const frameAnchor = 'top-left'
      return [
        Plot.vector([0], { ...at(right, top), ...leader, frameAnchor, anchor: 'start' }),
        Plot.text([texts[index]], {
          ...at(right + LEADER, top + places[index]),
          frameAnchor,
          lineAnchor: 'middle',
        }),
      ]
    })
  const names = named.map(({ name }) => name)
  return { names, width: names.length > 0 ? LEADER + widest(texts) : 0, marksAt }
}
