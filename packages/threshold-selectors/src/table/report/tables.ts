import type { TableView } from '@vs/core'
import { listNames } from '@vs/core/text'
import type { BlocksModel, SelectedColumn } from './result'
import { formatP, formatShare, leftovers, revealedBy } from './wording'

const MOST_RELATIVES = 12

/** The evidence in words, without the columns that would say nothing. */
function evidenceTable({ columns, responses }: BlocksModel): TableView {
  const fields: [string, (column: SelectedColumn) => string][] = [
    ['variable', ({ name }) => name],
    ['adjusted p', formatP],
    ['variance', ({ share }) => formatShare(share)],
  ]
  if (responses.length > 1) fields.push(['of', ({ response }) => response])
  fields.push(['acts', revealedBy])
  if (columns.some(({ relatives }) => relatives?.length)) {
    fields.push([
      'stands for',
      ({ relatives = [] }) =>
        listNames(
          relatives.map(({ name }) => name),
          MOST_RELATIVES,
        ),
    ])
  } else if (columns.some(({ standIns }) => standIns.length > 0)) {
    fields.push(['could be replaced by', ({ standIns }) => standIns.join(', ')])
  }
  return {
    kind: 'table',
    title: 'Selected variables',
    caption:
      'Each is tested given the others; the p-values come after selection, so read them as a ranking. "Variance" is the share that the fit loses without the variable. It acts "on its own" if it shows without an interaction, and "with" the variables of the interaction that revealed it otherwise.',
    columns: fields.map(([title]) => title),
    rows: columns.map((column) => fields.map(([, cell]) => cell(column))),
  }
}

function leftoverTable(model: BlocksModel): TableView {
  return {
    kind: 'table',
    title: 'What is left',
    caption:
      'A variable that was not selected may still matter. The p-values are adjusted, and the size is that of an effect which is found 4 times in 5.',
    columns: ['what is left', ''],
    rows: leftovers(model),
  }
}

/** The selected variables, and what the answer leaves out; each only if it has rows. */
export const tablesOf = (model: BlocksModel): TableView[] =>
  [evidenceTable(model), leftoverTable(model)].filter(({ rows }) => rows.length > 0)
