import * as Plot from '@observablehq/plot'
import type { Axis, Rule } from '@vs/core'
import { mean } from 'd3-array'
import { canPlace, type Scale, WIDEST_LABEL } from './axis'
import { INK } from './palette'
import { fitText } from './text'

const LINE_HEIGHT = 15
const STROKE = { stroke: INK, strokeOpacity: 0.6, strokeDasharray: '3 3' }
/** Keeps a label legible over marks. */
const HALO = { fill: INK, stroke: 'white', strokeWidth: 3 }
/** Within this share of an axis from its end, a label has room on the inner side only. */
const EDGE = 0.25

/** `side` is 1 for right or above, −1 for left or below. Each label gets a `line` of its own. */
function labelMark({ axis, value, label = '' }: Rule, line: number, side: number): Plot.Markish {
  const place: Plot.TextOptions =
    axis === 'x'
      ? {
          x: [value],
          frameAnchor: 'top',
          textAnchor: side > 0 ? 'start' : 'end',
          dx: 5 * side,
          dy: line * LINE_HEIGHT,
        }
      : { y: [value], frameAnchor: line % 2 ? 'left' : 'right', dy: -9 * side }
  return Plot.text([fitText(label, WIDEST_LABEL)], { ...place, ...HALO })
}

/** Reference lines across one axis. Where there is room, a label faces away from the others. */
export function ruleMarks(rules: readonly Rule[], axis: Axis, scale: Scale): Plot.Markish {
  const placed = rules.filter(({ value }) => canPlace(value, axis))
  const share = Plot.scale({ x: { ...scale.options, inset: 0, range: [0, 1] } }).apply
  const middle = mean(placed, ({ value }) => share(value)) ?? 0
  const sideOf = (at: number) => (at < EDGE || (at >= middle && at <= 1 - EDGE) ? 1 : -1)
  return [
    placed.map((rule) => (rule.axis === 'x' ? Plot.ruleX : Plot.ruleY)([rule.value], STROKE)),
    placed
      .filter(({ label }) => label)
      .map((rule, line) => labelMark(rule, line, sideOf(share(rule.value)))),
  ]
}
