import * as Plot from '@observablehq/plot'
import { GREY } from './palette'

const SPACING = 6

/** Slanting lines over a box, from the top left corner of the frame. No colour can be taken for them. */
export function hatchMark(width: number, height: number, place?: Plot.MarkOptions): Plot.Markish {
  const draw = (path: CanvasPath) => {
    for (let sum = SPACING / 2; sum < width + height; sum += SPACING) {
      path.moveTo(Math.min(sum, width), Math.max(0, sum - width))
      path.lineTo(Math.max(0, sum - height), Math.min(sum, height))
    }
  }
  const look = { shape: { draw }, stroke: GREY, strokeWidth: 0.8, ariaDescription: 'hatching' }
  return Plot.vector([0], { ...place, ...look, frameAnchor: 'top-left', anchor: 'start' })
}
