import type { View } from '@vs/core'
import { countOf } from '@vs/core/text'
import { DEFAULT_WIDTH } from './draw'
import type { Palette } from './palette'
import { tableHtml, tableWidth } from './table'
import { thinView } from './thin'
import { viewSvg } from './view'

const MOST_NARROW_COLUMNS = 20
/** A little over the room that there is, since cells can wrap. */
const MOST_NARROW_TABLE = 1.15 * DEFAULT_WIDTH
const MOST_UNSCROLLED_ROWS = 24
const FULL_WIDTH = 840

interface FigureProps {
  readonly view: View
  readonly palette: Palette
  readonly mostPoints: number
}

/** Whether a view takes the page's whole width, and not half of it. */
function needsFullWidth(view: View): boolean {
  if (view.kind === 'heatmap') return view.columns.length > MOST_NARROW_COLUMNS
  return view.kind === 'table' && tableWidth(view) > MOST_NARROW_TABLE
}

function draw({ view: whole, palette, mostPoints }: FigureProps) {
  const view = thinView(whole, mostPoints)
  const isWide = needsFullWidth(view)
  const width = isWide ? FULL_WIDTH : DEFAULT_WIDTH
  const html = view.kind === 'table' ? tableHtml(view) : viewSvg(view, { palette, width })
  const scrolled =
    view.kind === 'table' && view.rows.length > MOST_UNSCROLLED_ROWS ? view.rows.length : 0
  return { html, isWide, scrolled, caption: view.caption }
}

/** A plugin's faulty view costs the reader that view, and not the result of a long run. */
function tryToDraw(props: FigureProps): ReturnType<typeof draw> {
  try {
    return draw(props)
  } catch (error) {
    return {
      html: '',
      isWide: false,
      scrolled: 0,
      caption: `Cannot be drawn: ${(error as Error).message}`,
    }
  }
}

export function Figure(props: FigureProps) {
  const { title } = props.view
  const { html, isWide, scrolled, caption } = tryToDraw(props)
  return (
    <figure class={isWide ? 'wide' : undefined}>
      <h3>
        {title}
        {scrolled > 0 && <small> {countOf(scrolled, 'row')}</small>}
      </h3>
      <div class={scrolled > 0 ? 'view long' : 'view'} dangerouslySetInnerHTML={{ __html: html }} />
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  )
}
