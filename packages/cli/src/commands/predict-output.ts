import type { ByResponse, Groups, TableView } from '@vs/core'
import { countOf, formatNumber, percent } from '@vs/core/text'
import type { Accuracy, Prediction } from '@vs/models'
import { oneLine, paragraphs, textTable } from '../text'

const MOST_ROWS_SHOWN = 20
const MOST_COLUMNS_SHOWN = 10
const MOST_RESPONSES_SHOWN = 5

/** With what a model of hidden groups adds. */
export type AnyPrediction = Prediction &
  Partial<Groups> & { readonly groupPredictions?: readonly ByResponse[] }

type NamedColumn = readonly [name: string, cells: readonly (string | number | null)[]]

function mainColumns(prediction: AnyPrediction): NamedColumn[] {
  const { labels, predictions, intervals, classes = {}, probabilities = {}, survival } = prediction
  const columns: [string, NamedColumn[1] | undefined][] = [['group', labels]]
  for (const [name, means] of Object.entries(predictions)) {
    columns.push(
      [`${name}_predicted`, means],
      [`${name}_lower`, intervals?.lower[name]],
      [`${name}_upper`, intervals?.upper[name]],
    )
  }
  for (const [name, byClass] of Object.entries(probabilities)) {
    columns.push([`${name}_predicted`, classes[name]])
    for (const [level, chances] of Object.entries(byClass))
      columns.push([`${name}_probability_${level}`, chances])
  }
  for (const [t, time] of survival?.times.entries() ?? []) {
    columns.push([`survival_${time}`, survival?.probabilities.map((each) => each[t])])
  }
  return columns.flatMap(([name, cells]) => (cells ? [[name, cells] as const] : []))
}

function groupColumns({ memberships = [], groupPredictions }: AnyPrediction): NamedColumn[] {
  return memberships.flatMap((shares, k): NamedColumn[] => [
    [`probability_${k + 1}`, shares],
    ...Object.entries(groupPredictions?.[k] ?? {}).map(
      ([name, means]): NamedColumn => [`${name}_group_${k + 1}`, means],
    ),
  ])
}

function tableOf(
  columns: readonly NamedColumn[],
  rowsBefore = 0,
): Pick<TableView, 'columns' | 'rows'> {
  const cellOf = (cell: string | number | null) => (Number.isNaN(cell) ? null : cell)
  return {
    columns: ['row', ...columns.map(([name]) => name)],
    rows: columns[0][1].map((_, row) => {
      const line = new Array<ReturnType<typeof cellOf>>(columns.length + 1)
      line[0] = rowsBefore + row + 1
      for (let j = 0; j < columns.length; j++) line[j + 1] = cellOf(columns[j][1][row])
      return line
    }),
  }
}

/** Everything that --out writes. */
export const predictionTable = (prediction: AnyPrediction, rowsBefore = 0) =>
  tableOf([...mainColumns(prediction), ...groupColumns(prediction)], rowsBefore)

export function accuracyText(
  name: string,
  { rows, error, coverage, misclassified, concordance }: Accuracy,
): string {
  const known = `On the ${countOf(rows, 'row')} with ${name},`
  if (concordance !== undefined) return `${known} the concordance is ${formatNumber(concordance)}.`
  if (misclassified !== undefined) {
    return `${known} ${percent(misclassified)} are misclassified, and the probabilities' root mean square error is ${formatNumber(error)}.`
  }
  const covered = coverage === undefined ? '' : `, and ${percent(coverage)} lie in their intervals`
  return `${known} the root mean square error is ${formatNumber(error)}${covered}.`
}

/** @param prediction Of the first rows, or of all `rowCount`. */
export function predictionText(prediction: AnyPrediction, rowCount: number, out?: string): string {
  const { intervals, accuracy = {} } = prediction
  const shown = mainColumns(prediction).slice(0, MOST_COLUMNS_SHOWN)
  const { columns, rows } = tableOf(
    shown.map(([name, cells]) => [name, cells.slice(0, MOST_ROWS_SHOWN)]),
  )
  const rest = rowCount > rows.length ? `\n  … and ${rowCount - rows.length} more` : ''
  const what = intervals
    ? `Means and ${percent(intervals.level, 6)} predictive intervals`
    : 'Predictions'
  const lines = Object.entries(accuracy).map(([name, each]) => accuracyText(name, each))
  const more = lines.length - MOST_RESPONSES_SHOWN
  if (more > 0)
    lines.splice(MOST_RESPONSES_SHOWN, more, `--json has ${countOf(more, 'more response')}.`)
  return paragraphs(
    `${what}. ${out === undefined ? '--out writes them all' : `All are in ${oneLine(out)}`}.`,
    textTable(columns, rows) + rest,
    lines.join('\n'),
  )
}
