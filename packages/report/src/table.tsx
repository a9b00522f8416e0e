import type { TableView } from '@vs/core'
import { render } from 'preact-render-to-string'
import { formatValue } from './text'

const DIGITS = 4
/** A column of these is aligned to the right: 12, −1.5e-7, 40%, < 0.001 or nothing. */
const FIGURE = /^([<>≤≥−-]? ?\d[\d.,e+-]*%?)?$/

export const cellText = (cell: unknown) =>
  typeof cell === 'number' ? formatValue(cell, DIGITS) : String(cell ?? '')

/** A table View as an HTML table. */
export function tableHtml({ columns, rows }: TableView): string {
  const classes = columns.map((_, j) =>
    rows.every((row) => FIGURE.test(cellText(row[j]))) ? 'number' : undefined,
  )
  return render(
    <table>
      <thead>
        <tr>
          {columns.map((column, j) => (
            <th class={classes[j]}>{cellText(column)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {classes.map((kind, j) => (
              <td class={kind}>{cellText(row[j])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>,
  )
}
