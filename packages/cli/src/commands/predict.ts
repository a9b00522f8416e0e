import { readFile } from 'node:fs/promises'
import { InputError, isInputError, type TableView } from '@vs/core'
import type { MixtureModel, Prediction } from '@vs/mixreg-em'
import type { Command } from 'commander'
import { checkOutputs, writeOutput } from '../files'
import { addJsonFlag, addOutFlag, type JsonFlags, type OutFlags } from '../flags'
import { addFileFlags, type FileFlags, readTableFile } from '../input'
import { numberParser } from '../parsers'
import { printResult } from '../print'
import { paragraphs, textTable } from '../text'

const MOST_ROWS_SHOWN = 20
const MOST_COLUMNS_SHOWN = 12

interface PredictFlags extends FileFlags, JsonFlags, OutFlags {
  readonly level: number
}

async function readModel(file: string): Promise<MixtureModel> {
  const { loadModel } = await import('@vs/mixreg-em')
  const bytes = await readFile(file).catch((cause) => {
    throw new InputError(`Cannot read the model "${file}": ${cause.message}.`, { cause })
  })
  try {
    return loadModel(new TextDecoder().decode(bytes))
  } catch (error) {
    throw isInputError(error) ? new InputError(`${file}: ${error.message}`) : error
  }
}

type NamedColumn = readonly [name: string, cells: readonly (number | null)[]]

/** The groups, then each response's mean and interval, then the groups' own figures. */
function columnsOf({ responses }: MixtureModel, prediction: Prediction) {
  const { labels, memberships, predictions, groupPredictions, intervals } = prediction
  const main: NamedColumn[] = [
    ['row', labels.map((_, row) => row + 1)],
    ['group', labels],
    ...responses.flatMap((name): NamedColumn[] => [
      [name, predictions[name]],
      [`${name}_lower`, intervals.lower[name]],
      [`${name}_upper`, intervals.upper[name]],
    ]),
  ]
  const byGroup = memberships.flatMap((shares, k): NamedColumn[] => [
    [`probability_${k + 1}`, shares],
    ...responses.map((name): NamedColumn => [`${name}_group_${k + 1}`, groupPredictions[k][name]]),
  ])
  return { main, byGroup }
}

function tableOf(columns: readonly NamedColumn[]): Pick<TableView, 'columns' | 'rows'> {
  return {
    columns: columns.map(([name]) => name),
    rows: columns[0][1].map((_, row) => columns.map(([, cells]) => cells[row])),
  }
}

async function run(modelFile: string, file: string, flags: PredictFlags): Promise<void> {
  checkOutputs({ '--out': flags.out }, [modelFile, file])
  const model = await readModel(modelFile)
  const categorical = model.predictors.filter(({ levels }) => levels).map(({ name }) => name)
  const table = await readTableFile(file, { ...flags, categorical })
  const { predict } = await import('@vs/mixreg-em')
  const started = performance.now()
  const prediction = predict(model, table, { level: flags.level })
  const seconds = (performance.now() - started) / 1000

  const { main, byGroup } = columnsOf(model, prediction)
  if (flags.out !== undefined) {
    const { tableCsv } = await import('@vs/report')
    await writeOutput(flags.out, tableCsv(tableOf([...main, ...byGroup])))
  }
  function text(): string {
    const { columns, rows } = tableOf(main.slice(0, MOST_COLUMNS_SHOWN - 1))
    return paragraphs(
      `Means and ${100 * flags.level}% predictive intervals. --out writes all rows and each group's own prediction.`,
      textTable(columns, rows, { most: MOST_ROWS_SHOWN }),
    )
  }
  printResult(flags, { json: () => prediction, text, warnings: prediction.warnings, seconds })
}

export function register(program: Command): void {
  const command = program
    .command('predict')
    .description('apply a model saved by `vs cluster --out` to new rows')
    .argument('<model>', 'the saved model')
    .argument('<file>', "a table with the model's predictors, and its responses if they are known")
    .option(
      '--level <p>',
      'probability in each predictive interval',
      numberParser('--level', { above: 0, below: 1 }),
      0.9,
    )
  addJsonFlag(addOutFlag(addFileFlags(command), 'write every prediction as CSV')).action(run)
}
