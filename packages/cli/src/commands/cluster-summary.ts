import type { Dataset, Groups, Selection, TableView } from '@vs/core'
import { countOf, formatNumber } from '@vs/core/text'
import type { ChosenMixture } from '@vs/mixreg-em'
import { selectionText } from '../run-selector'
import { oneLine, paragraphs, textTable } from '../text'

const MOST_ROWS = 40
const LONGEST_CELL = 240

/** The Selection's mixture. A plugin's procedure may have found its groups some other way. */
export function mixtureOf({ model }: Selection): ChosenMixture | undefined {
  const mixture = model as ChosenMixture | undefined
  return mixture?.format === 'vs-mixture' && mixture.noise !== undefined ? mixture : undefined
}

function tableText({ title, columns, rows, caption }: TableView): string {
  const cut = (cell: TableView['rows'][number][number]) =>
    typeof cell === 'string' && cell.length > LONGEST_CELL
      ? `${cell.slice(0, LONGEST_CELL)} …`
      : cell
  const table = textTable(
    columns,
    rows.map((row) => row.map(cut)),
    { most: MOST_ROWS },
  )
  return [title, table, caption && `  ${caption}`].filter(Boolean).join('\n')
}

function fitText({ rows, noise, logLikelihood, dimension, starts }: ChosenMixture): string {
  const fit = `Log-likelihood ${logLikelihood.toFixed(1)} with ${countOf(dimension, 'parameter')}`
  const search = starts ? ` ${starts.reached} of ${starts.run} starts reached the best fit.` : ''
  return `${fit} on ${formatNumber(rows, 9)} rows. Noise: ${noise}.${search}`
}

function groupsText({ labels, memberships }: Groups): string {
  const rows = memberships.map((_, k) => [k + 1, labels.filter((label) => label === k + 1).length])
  return `Groups\n${textTable(['group', 'rows'], rows, { most: MOST_ROWS })}`
}

/** A terminal shows the tables that stand outside any section. The report has the rest. */
export function clusterText(selection: Selection, data: Dataset): string {
  const { summary = '', groups, views = [] } = selection
  const mixture = mixtureOf(selection)
  if (!mixture) return paragraphs(selectionText(selection, data), groups && groupsText(groups))
  const tables = views.flatMap((view) => (view.kind === 'table' && !view.section ? view : []))
  return paragraphs(oneLine(summary), ...tables.map(tableText), fitText(mixture))
}
