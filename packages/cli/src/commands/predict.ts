import type { Model } from '@vs/core'
import type { Command } from 'commander'
import { checkOutputs, writeOutput } from '../files'
import {
  addJsonFlag,
  addOutFlag,
  addPluginFlag,
  type JsonFlags,
  type OutFlags,
  type PluginFlags,
} from '../flags'
import { addFileFlags, type FileFlags, readTableFile } from '../input'
import { readModel } from '../model-files'
import { numberParser } from '../parsers'
import { printResult } from '../print'
import { predictionTable, predictionText } from './predict-output'

interface PredictFlags extends FileFlags, JsonFlags, OutFlags, PluginFlags {
  readonly level: number
  readonly times?: number[]
}

/** The columns to read as labels, so that "01" stays "01". */
const labelColumns = ({ encoding, labelColumns = [] }: Model) => [
  ...encoding.sources.filter(({ levels }) => levels).map(({ name }) => name),
  ...labelColumns,
]

async function run(modelFile: string, file: string, flags: PredictFlags): Promise<void> {
  const { level, times, out } = flags
  checkOutputs({ '--out': out }, [modelFile, file, ...(flags.plugin ?? [])], { '--out': 'CSV' })
  const { model, plugins } = await readModel(modelFile, flags)
  const { predict } = await import('@vs/models')
  const table = await readTableFile(file, { ...flags, categorical: labelColumns(model) })
  const started = performance.now()
  const prediction = predict(model, table, { level, times, plugins })
  const seconds = (performance.now() - started) / 1000
  if (out !== undefined) {
    const { tableCsv } = await import('@vs/report/csv')
    await writeOutput(out, tableCsv(predictionTable(prediction)))
  }
  const { warnings } = prediction
  printResult(flags, {
    json: () => prediction,
    text: () => predictionText(prediction),
    warnings,
    seconds,
  })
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
