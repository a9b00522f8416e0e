import { readFile } from 'node:fs/promises'
import { type Column, InputError, type Table, type TableView, type Warning } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import type { LassoModel } from '@vs/lasso-path'
import type { Command } from 'commander'
import { checkOutputs, writeOutput } from '../files'
import { addJsonFlag, addOutFlag, type JsonFlags, type OutFlags } from '../flags'
import { addFileFlags, type FileFlags, readTableFile } from '../input'
import { numberParser } from '../parsers'
import { printResult } from '../print'
import { paragraphs, textTable } from '../text'

const MOST_ROWS_SHOWN = 20
const MOST_COLUMNS_SHOWN = 10

interface PredictFlags extends FileFlags, JsonFlags, OutFlags {
  readonly level: number
}

type NamedColumn = readonly [name: string, cells: readonly (number | null)[]]

/** A prediction, and its columns: those for the terminal, and those that only --out writes. */
interface Outcome {
  readonly json: object
  readonly heading: string
  readonly main: readonly NamedColumn[]
  readonly more: readonly NamedColumn[]
  readonly warnings: readonly Warning[]
}

/** A saved model of any kind. */
interface Predictor {
  readonly predictors: readonly Pick<Column, 'name' | 'levels'>[]
  apply(table: Table, level: number): Outcome
}

async function mixturePredictor(text: string): Promise<Predictor> {
  const { loadModel, predict } = await import('@vs/mixreg-em')
  const model = loadModel(text)
  const { responses, predictors } = model
  function apply(table: Table, level: number): Outcome {
    const prediction = predict(model, table, { level })
    const { labels, memberships, predictions, groupPredictions, intervals, warnings } = prediction
    const forecasts = responses.flatMap((name): NamedColumn[] => [
      [`${name}_predicted`, predictions[name]],
      [`${name}_lower`, intervals.lower[name]],
      [`${name}_upper`, intervals.upper[name]],
    ])
    const more = memberships.flatMap((shares, k): NamedColumn[] => [
      [`probability_${k + 1}`, shares],
      ...responses.map(
        (name): NamedColumn => [`${name}_group_${k + 1}`, groupPredictions[k][name]],
      ),
    ])
    const heading = `Groups, means and ${formatNumber(100 * level, 6)}% predictive intervals.`
    return { json: prediction, heading, main: [['group', labels], ...forecasts], more, warnings }
  }
  return { predictors, apply }
}

async function lassoPredictor(model: LassoModel): Promise<Predictor> {
  const { predictLasso } = await import('@vs/lasso-path')
  return {
    predictors: Array.isArray(model.predictors) ? model.predictors : [],
    apply(table) {
      const predictions = predictLasso(model, table)
      const main = Object.entries(predictions).map(
        ([name, cells]): NamedColumn => [`${name}_predicted`, cells],
      )
      return {
        json: { predictions },
        heading: 'Predictions.',
        main,
        more: [],
        warnings: table.warnings,
      }
    },
  }
}

async function readModel(file: string): Promise<Predictor> {
  try {
    const text = new TextDecoder().decode(await readFile(file))
    const saved = JSON.parse(text)
    const model = saved?.format === 'vs-selection' ? saved.model : saved
    return await (model?.format === 'vs-lasso' ? lassoPredictor(model) : mixturePredictor(text))
  } catch (cause) {
    const reason = cause instanceof SyntaxError ? 'It is not valid JSON.' : (cause as Error).message
    throw new InputError(`Cannot read the model "${file}". ${reason}`, { cause })
  }
}

function tableOf(columns: readonly NamedColumn[]): Pick<TableView, 'columns' | 'rows'> {
  return {
    columns: ['row', ...columns.map(([name]) => name)],
    rows: columns[0][1].map((_, row) => [row + 1, ...columns.map(([, cells]) => cells[row])]),
  }
}

function outcomeText({ heading, main }: Outcome): string {
  const { columns, rows } = tableOf(main.slice(0, MOST_COLUMNS_SHOWN))
  return paragraphs(
    `${heading} --out writes them all.`,
    textTable(columns, rows, { most: MOST_ROWS_SHOWN }),
  )
}

async function run(modelFile: string, file: string, flags: PredictFlags): Promise<void> {
  checkOutputs({ '--out': flags.out }, [modelFile, file])
  const { predictors, apply } = await readModel(modelFile)
  const categorical = predictors.filter((each) => each?.levels).map(({ name }) => name)
  const table = await readTableFile(file, { ...flags, categorical })
  const started = performance.now()
  const outcome = apply(table, flags.level)
  const seconds = (performance.now() - started) / 1000
  if (flags.out !== undefined) {
    const { tableCsv } = await import('@vs/report')
    await writeOutput(flags.out, tableCsv(tableOf([...outcome.main, ...outcome.more])))
  }
  const { json, warnings } = outcome
  printResult(flags, { json: () => json, text: () => outcomeText(outcome), warnings, seconds })
}

export function register(program: Command): void {
  const command = program
    .command('predict')
    .description('apply a model saved by `vs cluster --out` or `vs lasso --out` to new rows')
    .argument('<model>', 'the saved model')
    .argument('<file>', "a table with the model's predictors, and its responses if they are known")
    .option(
      '--level <p>',
      "probability in each of a mixture's predictive intervals",
      numberParser('--level', { above: 0, below: 1 }),
      0.9,
    )
  addJsonFlag(addOutFlag(addFileFlags(command), 'write every prediction as CSV')).action(run)
}
