import type { View } from '@vs/core'
import { sum } from 'd3-array'
import { DEFAULT_WIDTH } from './draw'
import type { Palette } from './palette'
import { cellText, tableHtml } from './table'
import { widest } from './text'
import { thinView } from './thin'
import { viewSvg } from './view'

const MOST_NARROW_COLUMNS = 20
const CELL_PADDING = 20
const FULL_WIDTH = 840

interface FigureProps {
  readonly view: View
  readonly palette: Palette
  readonly mostPoints: number
}

/** Whether a view takes the page's whole width, and not half of it. */
function needsFullWidth(view: View): boolean {
  if (view.kind === 'heatmap') return view.columns.length > MOST_NARROW_COLUMNS
  if (view.kind !== 'table') return false
  const widths = view.columns.map((name, j) =>
    widest([name, ...view.rows.map((row) => row[j])].map(cellText)),
  )
  return sum(widths) + CELL_PADDING * widths.length > DEFAULT_WIDTH
}

function draw({ view: whole, palette, mostPoints }: FigureProps) {
  const view = thinView(whole, mostPoints)
  const isWide = needsFullWidth(view)
  const width = isWide ? FULL_WIDTH : DEFAULT_WIDTH
  const html = view.kind === 'table' ? tableHtml(view) : viewSvg(view, { palette, width })
  return { html, isWide, caption: view.caption }
}

/** A plugin's faulty view costs the reader that view, and not the result of a long run. */
function tryToDraw(props: FigureProps): ReturnType<typeof draw> {
  try {
    return draw(props)
  } catch (error) {
    return { html: '', isWide: false, caption: `Cannot be drawn: ${(error as Error).message}` }
  }
}

export function Figure(props: FigureProps) {
  const { kind, title } = props.view
  const { html, isWide, caption } = tryToDraw(props)
  return (
    <figure class={isWide ? 'wide' : undefined}>
      <h3>{title}</h3>
      <div
        class={kind === 'table' ? 'table' : 'picture'}
        dangerouslySetInnerHTML={{ __html: html }}
      />
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  )
}
