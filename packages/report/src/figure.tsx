import type { View } from '@vs/core'
import { countOf } from '@vs/core/text'
import { describeCuts } from './cuts'
import { DEFAULT_WIDTH } from './draw'
import type { Palette } from './palette'
import { tableHtml, tableWidths } from './table'
import { thinView } from './thin'
import { viewSvg } from './view'

const MOST_NARROW_COLUMNS = 18
/** A little over the room that there is, since cells can wrap. */
const MOST_NARROW_TABLE = 1.15 * DEFAULT_WIDTH
/** The room on a phone, and in half of a printed page. */
const LEAST_ROOM = 310
const MOST_UNSCROLLED_ROWS = 24
const FULL_WIDTH = 840

interface FigureProps {
  readonly view: View
  readonly palette: Palette
  readonly mostPoints: number
}

interface Drawing {
  readonly html: string
  readonly caption?: string
  /** It takes the page's whole width, and not half of it. */
  readonly isWide?: boolean
  readonly overflowsPhone?: boolean
  /** The rows of a table that scrolls. */
  readonly longRows?: number
}

function draw({ view: whole, palette, mostPoints }: FigureProps): Drawing {
  const view = thinView(whole, mostPoints)
  if (view.kind === 'table') {
    const { natural, least } = tableWidths(view)
    return {
      html: tableHtml(view),
      caption: view.caption,
      isWide: natural > MOST_NARROW_TABLE || least > LEAST_ROOM,
      overflowsPhone: least > LEAST_ROOM,
      longRows: view.rows.length > MOST_UNSCROLLED_ROWS ? view.rows.length : undefined,
    }
  }
  const isWide = view.kind === 'heatmap' && view.columns.length > MOST_NARROW_COLUMNS
  const html = viewSvg(view, { palette, width: isWide ? FULL_WIDTH : DEFAULT_WIDTH })
  const caption = [view.caption, ...describeCuts(view, html)].join(' ').trim()
  return { html, caption, isWide, overflowsPhone: isWide }
}

/** A plugin's faulty view costs the reader that view, and not the result of a long run. */
function tryToDraw(props: FigureProps): Drawing {
  try {
    return draw(props)
  } catch (error) {
    return { html: '', caption: `Cannot be drawn: ${(error as Error).message}` }
  }
}

export function Figure(props: FigureProps) {
  const { title } = props.view
  const { html, caption, isWide, overflowsPhone, longRows } = tryToDraw(props)
  return (
    <figure class={isWide ? 'wide' : undefined}>
      <h3>
        {title}
        {longRows && <small> {countOf(longRows, 'row')}</small>}
        {overflowsPhone && <small class="sideways"> may scroll sideways</small>}
      </h3>
      <div
        class={longRows ? 'view long' : 'view'}
        tabindex={overflowsPhone || longRows ? 0 : undefined}
        dangerouslySetInnerHTML={{ __html: html }}
      />
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  )
}
