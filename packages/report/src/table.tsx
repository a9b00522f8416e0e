import type { TableView } from '@vs/core'
import { sum } from 'd3-array'
import { render } from 'preact-render-to-string'
import { formatterOf } from './column-format'
import { widest } from './text'

const CELL_PADDING = 16
const WIDEST_UNBROKEN = 150
/** What fits a sheet of A4 in the print's smaller type, even in a wide font. */
const PAGE_WIDTH = 700
/** A column of these is aligned to the right: 12, −1.5e-7, 40%, < 0.001 or nothing. */
const FIGURE = /^([<>≤≥−-]? ?\d[\d.,e+-]*%?)?$/

interface TextColumn {
  readonly name: string
  readonly cells: readonly string[]
  /** `prose` may break anywhere: it holds a sentence, an equation or a very long name. */
  readonly kind?: 'number' | 'prose'
  /** With every cell on one line. */
  readonly width: number
  /** With its cells wrapped. */
  readonly leastWidth: number
}

function textColumns({ columns, rows }: TableView): TextColumn[] {
  return columns.map(String).map((name, j) => {
    const values = rows.map((row) => row[j])
    const format = formatterOf(values.filter((value) => typeof value === 'number'))
    const cells = values.map((cell) => (typeof cell === 'number' ? format(cell) : `${cell ?? ''}`))
    const isNumber = cells.every((cell) => FIGURE.test(cell))
    const kind = isNumber ? 'number' : widest(cells) > WIDEST_UNBROKEN ? 'prose' : undefined
    const unbroken = Math.min(WIDEST_UNBROKEN, widest([...name.split(' '), ...cells]))
    const width = widest([name, ...cells]) + CELL_PADDING
    return { name, cells, kind, width, leastWidth: unbroken + CELL_PADDING }
  })
}

/** In the pixels of a plot: if no cell wraps, and if all do. */
export function tableWidths(view: TableView) {
  const columns = textColumns(view)
  return {
    natural: sum(columns, ({ width }) => width),
    least: sum(columns, ({ leastWidth }) => leastWidth),
  }
}

/** Runs of columns that each fit a page, and each start with the first column. */
function blocksOf([first, ...others]: readonly TextColumn[]): TextColumn[][] {
  let block = first ? [first] : []
  const blocks = [block]
  for (const column of others) {
    if (sum([...block, column], ({ leastWidth }) => leastWidth) > PAGE_WIDTH) {
      block = [first]
      blocks.push(block)
    }
    block.push(column)
  }
  return blocks
}

function Header({ name, kind }: TextColumn) {
  const isLong = widest(name.split(' ')) > WIDEST_UNBROKEN
  return <th class={[kind, isLong && 'prose'].filter(Boolean).join(' ') || undefined}>{name}</th>
}

function Block({ columns, caption }: { columns: readonly TextColumn[]; caption?: string }) {
  return (
    <table>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>{columns.map(Header)}</tr>
      </thead>
      <tbody>
        {columns[0]?.cells.map((_, row) => (
          <tr>
            {columns.map(({ cells, kind }) => (
              <td class={kind}>{cells[row]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

/** A table View as an HTML table, or as several if its columns would not fit a page. */
export function tableHtml(view: TableView): string {
  const blocks = blocksOf(textColumns(view))
  const captionOf = (index: number) =>
    blocks.length > 1 ? `Part ${index + 1} of ${blocks.length}` : undefined
  return blocks
    .map((columns, index) => render(<Block columns={columns} caption={captionOf(index)} />))
    .join('')
}
