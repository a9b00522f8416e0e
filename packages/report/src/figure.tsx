import type { View } from '@vs/core'
import { DEFAULT_WIDTH } from './draw'
import type { Palette } from './palette'
import { thinView } from './thin'
import { tableHtml, viewSvg } from './view'

/** A heat map or a table with more columns takes the page's whole width. */
const MOST_NARROW_COLUMNS = { heatmap: 12, table: 5 }
const FULL_WIDTH = 2 * DEFAULT_WIDTH

interface FigureProps {
  readonly view: View
  readonly palette: Palette
  readonly mostPoints: number
}

function draw({ view: whole, palette, mostPoints }: FigureProps) {
  const view = thinView(whole, mostPoints)
  const isWide = 'columns' in view && view.columns.length > MOST_NARROW_COLUMNS[view.kind]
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
