import type { Model, TableView } from '@vs/core'
import { columnNames, findName } from '@vs/core/columns'
import { countOf } from '@vs/core/text'
import { readTable } from '@vs/io'
import { loadModel, predict } from '@vs/models'
import { accuracyText, predictionTable } from '../../../packages/cli/src/commands/predict-output'
import { plugins } from './catalog'
import { csvDownload, type Download } from './downloads'
import type { Source } from './job'

const ROWS_SHOWN = 8
const COLUMNS_SHOWN = 12
const RESPONSES_SHOWN = 4

export interface Predicted {
  readonly firstRows: TableView
  readonly sentences: readonly string[]
  readonly warnings: readonly string[]
  readonly download: Download
}

const open = async (file: Blob): Promise<Model> =>
  loadModel(JSON.parse(await file.text()), { plugins })

/** The responses of a saved model. */
export const responsesOf = async (file: Blob) => (await open(file)).responses

/** Predicts the rows of a file. If `mayBeUnrelated`, one with none of the model's columns gets nothing. */
export async function predictRows(
  saved: Blob,
  { file, options }: Source,
  mayBeUnrelated: boolean,
): Promise<Predicted | undefined> {
  const model = await open(saved)
  const { sources } = model.encoding
  const labels = sources.filter(({ levels }) => levels).map(({ name }) => name)
  const categorical = [...labels, ...(model.labelColumns ?? [])]
  const table = await readTable(file, { ...options, categorical })
  const names = columnNames(table)
  if (mayBeUnrelated && !sources.some(({ name }) => findName(name, names))) return undefined

  const prediction = predict(model, table, { plugins })
  const { columns, rows } = predictionTable(prediction)
  const shown = rows.slice(0, ROWS_SHOWN).map((row) => row.slice(0, COLUMNS_SHOWN))
  const level = prediction.intervals?.level
  return {
    firstRows: {
      kind: 'table',
      title: 'Predictions',
      caption: `The download has all ${countOf(rows.length, 'row')} and ${countOf(columns.length, 'column')}.`,
      columns: columns.slice(0, COLUMNS_SHOWN),
      rows: shown,
    },
    sentences: [
      ...(level
        ? [`The lower and upper ends are those of ${100 * level}% predictive intervals.`]
        : []),
      ...Object.entries(prediction.accuracy ?? {})
        .slice(0, RESPONSES_SHOWN)
        .map(([name, each]) => accuracyText(name, each)),
    ],
    warnings: prediction.warnings.map(({ message }) => message),
    download: csvDownload('Predictions', { columns, rows }),
  }
}
