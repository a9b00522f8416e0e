import type { Model, Table } from '@vs/core'
import { indexNames } from '@vs/core/columns'
import type { Command } from 'commander'
import { descriptorOf } from '../destination'
import { checkOutputs, writeOutput } from '../files'
import {
  addJsonFlag,
  addOutFlag,
  addPluginFlag,
  type JsonFlags,
  type OutFlags,
  type PluginFlags,
} from '../flags'
import { addFileFlags, type FileFlags, textsIn } from '../input'
import { readModel } from '../model-files'
import { numberParser } from '../parsers'
import { printText, printWarnings } from '../print'
import { type AnyPrediction, predictionText } from './predict-output'

interface PredictFlags extends FileFlags, JsonFlags, OutFlags, PluginFlags {
  readonly level: number
  readonly times?: number[]
}

/** The columns to read as labels, so that "01" stays "01". */
const labelColumns = ({ encoding, labelColumns = [] }: Model) => [
  ...encoding.sources.filter(({ levels }) => levels).map(({ name }) => name),
  ...labelColumns,
]

/** The columns that the model names anywhere; all if it lacks one, so that a near name can be suggested. */
function columnsFor(model: Model, names: readonly string[]): readonly string[] {
  const lookUp = indexNames(names)
  const hasAll = model.encoding.sources.every(({ name }) => lookUp(name).length > 0)
  return hasAll ? [...new Set(textsIn(model))].flatMap(lookUp) : names
}

async function* partsOf(file: string, model: Model, flags: PredictFlags): AsyncGenerator<Table> {
  const [io, { needsAllRows }] = await Promise.all([import('@vs/io/node'), import('@vs/models')])
  const options = {
    ...flags,
    categorical: labelColumns(model),
    columns: (names: readonly string[]) => columnsFor(model, names),
    expected: model.encoding.sources.slice(0, 1).map(({ name }) => name),
  }
  if (needsAllRows(model)) yield await io.readTableFile(file, options)
  else yield* io.readTableParts(file, options)
}

async function run(modelFile: string, file: string, flags: PredictFlags): Promise<void> {
  const { level, times, out } = flags
  const inputs = [modelFile, file, ...(flags.plugin ?? []), ...textsIn(flags.with)]
  checkOutputs({ '--out': out }, inputs, { '--out': 'CSV' })
  const { model, plugins } = await readModel(modelFile, flags)
  const predict = (await import('@vs/models')).predictInParts(model, { level, times, plugins })
  const document = flags.json && new (await import('./predict-json')).PredictionDocument()
  let summary: AnyPrediction | undefined
  let [rowCount, seconds] = [0, 0]

  /** Predicts each part, and gives its lines if they are to be written. */
  async function* predictParts(): AsyncGenerator<string> {
    for await (const part of partsOf(file, model, flags)) {
      const started = performance.now()
      const prediction = predict(part)
      seconds += (performance.now() - started) / 1000
      // The first rows are shown, with the accuracy and the warnings of all.
      const { accuracy, warnings } = prediction
      summary = { ...(summary ?? prediction), accuracy, warnings }
      if (document) await document.add(prediction, part.rowCount)
      if (out !== undefined)
        yield (await import('./predict-csv')).predictionCsv(prediction, rowCount)
      rowCount += part.rowCount
    }
  }
  await (out === undefined ? predictParts().next() : writeOutput(out, predictParts()))

  if (document) return document.print(seconds)
  const result = summary as AnyPrediction
  // A program that reads the CSV from a pipe must get nothing else.
  if (out !== undefined && descriptorOf(out) === 1) printWarnings(result.warnings)
  else printText(predictionText(result, rowCount, out), result.warnings)
}

export function register(program: Command): void {
  const command = program
    .command('predict')
    .description('apply a model saved with --out to new rows')
    .argument('<model>', 'the saved model')
    .argument('<file>', "a table with the model's predictors, and its responses if they are known")
    .option(
      '--level <p>',
      'probability in each predictive interval',
      numberParser('--level', { above: 0, below: 1 }),
      0.9,
    )
    .option(
      '--times <list>',
      'for a survival model, the times at which to give the chance of lasting longer',
      (text) => text.split(',').map((time) => numberParser('--times')(time)),
    )
  addJsonFlag(
    addPluginFlag(addOutFlag(addFileFlags(command), 'write every prediction as CSV')),
  ).action(run)
}
