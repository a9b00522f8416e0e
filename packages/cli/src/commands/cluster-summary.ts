import type { Selection, TableView } from '@vs/core'
import { countOf, formatNumber } from '@vs/core/text'
import type { ChosenMixture } from '@vs/mixreg-em'
import { oneLine, paragraphs, textTable } from '../text'

/** The Selection's tables that a terminal shows. The report and the JSON document have the rest. */
const SHOWN = ['Groups', 'Membership', 'Equations', 'Runner-up models']
const MOST_ROWS = 40
const LONGEST_CELL = 200

function tableText({ title, columns, rows, caption }: TableView): string {
  const cut = (cell: TableView['rows'][number][number]) =>
    typeof cell === 'string' && cell.length > LONGEST_CELL
      ? `${cell.slice(0, LONGEST_CELL)} …`
      : cell
  const short = rows.map((row) => row.map(cut))
  return [
    title,
    textTable(columns, short, { most: MOST_ROWS }),
    title === 'Equations' && caption && `  ${caption}`,
  ]
    .filter(Boolean)
    .join('\n')
}

function fitText({ rows, noise, logLikelihood, dimension, starts }: ChosenMixture): string {
  const fit = `Log-likelihood ${logLikelihood.toFixed(1)} with ${countOf(dimension, 'parameter')}`
  const search = starts ? ` ${starts.reached} of ${starts.run} starts reached the best fit.` : ''
  return `${fit} on ${formatNumber(rows, 9)} rows. Noise: ${noise}.${search}`
}

export function clusterText({ summary = '', model, views = [] }: Selection<ChosenMixture>): string {
  const tables = views.flatMap((view) =>
    view.kind === 'table' && SHOWN.includes(view.title) ? view : [],
  )
  return paragraphs(oneLine(summary), ...tables.map(tableText), fitText(model))
}
