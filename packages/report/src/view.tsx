import { InputError, type TableView, type View } from '@vs/core'
import { render } from 'preact-render-to-string'
import { barsSvg } from './bars'
import type { SvgOptions } from './draw'
import { heatMapSvg } from './heat-map'
import { plotSvg } from './plot'
import { formatValue } from './text'

const TABLE_DIGITS = 4

/** Any View but a table, as the text of an SVG file. Its title and caption are not drawn. */
export function viewSvg(view: Exclude<View, TableView>, options?: SvgOptions): string {
  switch (view.kind) {
    case 'plot':
      return plotSvg(view, options)
    case 'bars':
      return barsSvg(view, options)
    case 'heatmap':
      return heatMapSvg(view, options)
    default:
      throw new InputError(`There is no plot of the kind "${(view as View).kind}".`)
  }
}

/** A table View as an HTML table. */
export function tableHtml({ columns, rows }: TableView): string {
  const classes = columns.map((_, j) =>
    rows.some((row) => typeof row[j] === 'number') ? 'number' : undefined,
  )
  const textOf = (cell: unknown) =>
    typeof cell === 'number' ? formatValue(cell, TABLE_DIGITS) : String(cell ?? '')
  return render(
    <table>
      <thead>
        <tr>
          {columns.map((column, j) => (
            <th class={classes[j]}>{textOf(column)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {classes.map((kind, j) => (
              <td class={kind}>{textOf(row[j])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>,
  )
}
