import * as Plot from '@observablehq/plot'
import type { BarsView, Rule } from '@vs/core'
import { min, range } from 'd3-array'
import { canPlace, createScale, WIDEST_LABEL } from './axis'
import { BOTTOM_MARGIN, DEFAULT_WIDTH, drawSvg, type SvgOptions } from './draw'
import { GREY, MAIN_COLOUR } from './palette'
import { ruleMarks } from './rules'
import { fitText, formatValue, printable, widest } from './text'

const BAR_HEIGHT = 20
const LABEL_GAP = 10

/** One level bar for each label, with its value at the side. Bars under the threshold are grey. */
export function barsSvg(view: BarsView, { width = DEFAULT_WIDTH }: SvgOptions = {}): string {
  const { axis, labels, threshold } = view
  const rows = range(labels.length)
  const values = rows.map((row) => view.values[row])
  const names = labels.map((label) => fitText(label, WIDEST_LABEL))
  const figures = values.map((value) => (Number.isFinite(value) ? formatValue(value) : ''))
  const marginLeft = widest(names) + LABEL_GAP
  const marginRight = widest(figures) + LABEL_GAP

  const rules: Rule[] = threshold === undefined ? [] : [{ axis: 'x', value: threshold }]
  const reached = values.concat(threshold ?? []).filter((value) => canPlace(value, axis))
  const base = axis.log ? (min(reached) ?? 1) / 2 : 0
  const x = createScale(axis, [base, ...reached], width - marginLeft - marginRight, 'x')
  const drawn = rows.filter((row) => canPlace(values[row], axis))

  return drawSvg({
    width,
    height: rows.length * BAR_HEIGHT + BOTTOM_MARGIN,
    ariaLabel: printable(view.title ?? ''),
    marginTop: 0,
    marginLeft,
    marginRight,
    marginBottom: BOTTOM_MARGIN,
    x: { ...x.options, insetLeft: 0 },
    y: {
      type: 'band',
      domain: rows,
      label: null,
      tickSize: 0,
      tickPadding: 7,
      padding: 0.25,
      tickFormat: (row) => names[row],
    },
    color: { type: 'identity' },
    marks: [
      Plot.barX(drawn, {
        y: Plot.identity,
        x1: base,
        x2: (row) => values[row],
        fill: (row) => (values[row] < (threshold ?? -Infinity) ? GREY : MAIN_COLOUR),
        title: (row) => printable(labels[row]),
      }),
      Plot.text(figures, { y: rows, frameAnchor: 'right', dx: marginRight - 1 }),
      ruleMarks(rules, axis, x),
    ],
  })
}
