import type { PlotView, TableView, View } from '@vs/core'
import { countOf } from '@vs/core/text'
import { sum } from 'd3-array'
import { printable } from './text'

type Picture = Exclude<View, TableView>

/** Numbers along an edge read as an axis, on which nobody expects every tick. */
function namesOf(view: Picture): readonly string[] {
  if (view.kind === 'bars') return view.labels
  if (view.kind === 'plot') return [view.x.levels ?? [], view.y.levels ?? []].flat()
  return [...view.rows, ...view.columns.filter((name) => Number.isNaN(Number(name)))]
}

const asMarkup = (name: string) =>
  printable(name).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')

function countOffScale({ x: across, y: up, points = [], curves = [] }: PlotView): number {
  return sum([...points, ...curves], ({ x, y }) =>
    sum(x, (each, i) => Number(Boolean((across.log && each <= 0) || (up.log && y[i] <= 0)))),
  )
}

/** What the drawing of a view had no room for, as sentences for its caption. */
export function describeCuts(view: Picture, svg: string): string[] {
  const notes = []
  if (svg.includes('…') || namesOf(view).some((name) => !svg.includes(`>${asMarkup(name)}<`))) {
    notes.push('Some names are shortened or left out, for room.')
  }
  const offScale = view.kind === 'plot' ? countOffScale(view) : 0
  if (offScale > 0)
    notes.push(`The log scale leaves out ${countOf(offScale, 'value')} of 0 or less.`)
  return notes
}
