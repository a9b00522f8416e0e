import * as Plot from '@observablehq/plot'
import { hatchMark } from './hatch'
import { fitText, textWidth } from './text'

const LINE_HEIGHT = 18
const SWATCH_WIDTH = 20
const GAP = 14
const WIDEST_NAME = 200

export interface LegendEntry {
  readonly name: string
  readonly colour?: string
  /** Without one, the entry is a heading. */
  readonly swatch?: 'dot' | 'square' | 'line' | 'dashed' | 'hatch'
}

export const DASHES = '5 3'

/** Marks for the top of a plot. Plot's own legends are HTML, which an SVG file cannot hold. */
export interface Legend {
  readonly height: number
  readonly marks: Plot.Markish[]
}

/** Marks placed in pixels from the image's corner, whatever its margins. */
export const at = (left: number, top: number): Plot.MarkOptions => ({
  render: (index, scales, values, dimensions, context, next) =>
    next?.(index, scales, values, { ...dimensions, marginLeft: left, marginTop: top }, context) ??
    null,
})

function swatchMark({ colour, swatch }: LegendEntry, left: number, top: number): Plot.Markish {
  const frameAnchor = 'top-left'
  if (swatch === 'hatch') return hatchMark(12, 12, at(left + 3, top - 6))
  if (swatch === 'dot' || swatch === 'square') {
    const look = swatch === 'dot' ? { r: 4 } : { r: 7, symbol: swatch, stroke: '#0003' }
    return Plot.dot([0], { ...at(left + 9, top), frameAnchor, fill: colour, ...look })
  }
  const strokeDasharray = swatch === 'dashed' ? DASHES : undefined
  const look = { shape: { draw: drawStroke }, stroke: colour, strokeWidth: 2, strokeDasharray }
  return Plot.vector([0], { ...at(left, top), frameAnchor, anchor: 'start', ...look })
}

function drawStroke(path: CanvasPath): void {
  path.moveTo(1, 0)
  path.lineTo(SWATCH_WIDTH - 4, 0)
}

/** Lays the entries out in lines, like words. */
export function createLegend(entries: readonly LegendEntry[], width: number): Legend {
  const marks: Plot.Markish[] = []
  let left = 0
  let top = LINE_HEIGHT / 2
  for (const entry of entries) {
    const text = fitText(entry.name, entry.swatch ? WIDEST_NAME : width)
    const indent = entry.swatch ? SWATCH_WIDTH : 0
    const length = indent + textWidth(text)
    if (left > 0 && left + length > width) [left, top] = [0, top + LINE_HEIGHT]
    if (entry.swatch) marks.push(swatchMark(entry, left, top))
    marks.push(
      Plot.text([text], {
        ...at(left + indent, top),
        frameAnchor: 'top-left',
        lineAnchor: 'middle',
      }),
    )
    left += length + GAP
  }
  return { marks, height: entries.length > 0 ? top + LINE_HEIGHT / 2 + 4 : 0 }
}
