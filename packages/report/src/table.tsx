import type { TableView } from '@vs/core'
import { extent, sum } from 'd3-array'
import { render } from 'preact-render-to-string'
import { formatValue, widest } from './text'

const DIGITS = 3
const MOST_DECIMALS = 5
/** Numbers that differ in size by more than this factor do not share their decimals. */
const MOST_SPREAD = 100
const CELL_PADDING = 16
/** A column of these is aligned to the right: 12, −1.5e-7, 40%, < 0.001 or nothing. */
const FIGURE = /^([<>≤≥−-]? ?\d[\d.,e+-]*%?)?$/

/** Numbers of like size all get the decimals that the smallest needs, so that they line up. */
function formatterOf(numbers: readonly number[]): (value: number) => string {
  const [least = 0, most = 0] = extent(numbers, (value) => Math.abs(value) || undefined)
  const decimals = Math.max(1, DIGITS - 1 - Math.floor(Math.log10(least)))
  const isAlike = decimals <= MOST_DECIMALS && most <= MOST_SPREAD * least
  // Zeros after a number that came rounded would claim digits that it lacks.
  const isRounded = (value: number) =>
    Number.isInteger(value) || value === Number(value.toPrecision(DIGITS + 1))
  if (!isAlike || numbers.every(isRounded)) return (value) => formatValue(value, DIGITS + 1)
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals }
  const { format } = new Intl.NumberFormat('en', {
    ...digits,
    useGrouping: 'min2',
    signDisplay: 'negative',
  })
  return (value) => format(value).replace('-', '−')
}

function textColumns({ columns, rows }: TableView) {
  return columns.map((name, j) => {
    const values = rows.map((row) => row[j])
    const format = formatterOf(values.filter((value) => typeof value === 'number'))
    const cells = values.map((cell) => (typeof cell === 'number' ? format(cell) : `${cell ?? ''}`))
    const kind = cells.every((cell) => FIGURE.test(cell)) ? 'number' : undefined
    return { name: String(name), cells, kind }
  })
}

/** In the pixels of a plot, if no cell wraps. */
export const tableWidth = (view: TableView) =>
  sum(textColumns(view), ({ name, cells }) => widest([name, ...cells]) + CELL_PADDING)

/** A table View as an HTML table. */
export function tableHtml(view: TableView): string {
  const columns = textColumns(view)
  return render(
    <table>
      <thead>
        <tr>
          {columns.map(({ name, kind }) => (
            <th class={kind}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {view.rows.map((_, row) => (
          <tr>
            {columns.map(({ cells, kind }) => (
              <td class={kind}>{cells[row]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>,
  )
}
