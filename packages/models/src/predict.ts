import {
  checkNumber,
  checkOptionNames,
  type Forecast,
  type Model,
  type Rows,
  type Table,
  type Warning,
} from '@vs/core'
import { tableOf } from '@vs/core/columns'
import { countOf, listNames } from '@vs/core/text'
import { columnFinder, encodeRows, Remarks } from '@vs/design'
import { type Accuracy, likeliestClasses, measureAccuracy, poolAccuracy } from './accuracy'
import { catalogOf, kindOf, type PluginOptions } from './catalog'
import { heldModel, type ModelInput } from './held'
import type { RegressionForecast } from './regression/kind'

export interface PredictOptions extends PluginOptions {
  /** The probability in each central predictive interval; 0.9 by default. */
  readonly level?: number
  /** For a survival model, the times at which to give the chance of lasting longer. */
  readonly times?: readonly number[]
}

/** A kind's Forecast, and what is said of every kind's. */
export type Prediction<Result extends Forecast = RegressionForecast> = Result & {
  /** For a response of classes, each row's likeliest. */
  readonly classes?: Readonly<Record<string, readonly string[]>>
  /** For each response that the rows hold. */
  readonly accuracy?: Readonly<Record<string, Accuracy>>
  /** The rows, from 1, in which a predictor lies outside the training data. */
  readonly outside: readonly number[]
  readonly warnings: readonly Warning[]
}

/** The model, or its fallback if the table lacks some of its columns. */
function usableModel(model: Model, table: Table): { model: Model; warnings: Warning[] } {
  const find = columnFinder(table)
  const absent =
    model.fallback && !table.sparse
      ? model.encoding.sources.filter(({ name }) => find(name) === undefined)
      : []
  if (!model.fallback || absent.length === 0) return { model, warnings: [] }
  const message = `Predicted from the selected columns alone, as the rows lack ${listNames(
    absent.map(({ name }) => name),
    4,
  )}.`
  return {
    model: usableModel(model.fallback, table).model,
    warnings: [{ code: 'fewer-columns', message }],
  }
}

const countUnpredicted = ({ predictions }: Forecast) =>
  Object.values(predictions)[0]?.reduce(
    (count, mean) => count + Number(!Number.isFinite(mean)),
    0,
  ) ?? 0

function unpredicted(count: number): Warning[] {
  const message = `No prediction for ${countOf(count, 'row')} with a missing cell that the model cannot fill in.`
  return count > 0 ? [{ code: 'rows-left-out', message }] : []
}

/** Whether new rows must come all at once: a subject's inform each other, and concordance compares all. */
export const needsAllRows = (model: Model) =>
  ['subjects', 'event'].some((field) => Reflect.get(model, field) !== undefined)

/**
 * A function that predicts a long table one part after another. Each result has that part's rows,
 * and the accuracy and the warnings of all the rows so far.
 */
export function predictInParts<Result extends Forecast = RegressionForecast>(
  fitted: ModelInput,
  options: PredictOptions = {},
): (part: Rows) => Prediction<Result> {
  checkOptionNames('predict', options, ['level', 'times', 'plugins'])
  const level = checkNumber('level', options.level ?? 0.9, { above: 0, below: 1 })
  const times = options.times?.map((time) => checkNumber('times', time))
  const catalog = catalogOf(options)
  const given = heldModel<Model>(fitted)
  kindOf(given, catalog)
  const remarks = new Remarks()
  const said = new Map<string, Warning>()
  let accuracy: Record<string, Accuracy> = {}
  let lost = 0

  return (part) => {
    const table = tableOf(part)
    const { model, warnings } = usableModel(given, table)
    const rows = encodeRows(model.encoding, table, catalog, remarks)
    const forecast = kindOf(model, catalog).forecast(model, rows, {
      level,
      times,
      catalog,
    }) as Result
    const classes = Object.entries(forecast.probabilities ?? {}).map(([name, each]) => [
      name,
      likeliestClasses(each),
    ])
    accuracy = poolAccuracy(accuracy, measureAccuracy(model, forecast, table))
    lost += countUnpredicted(forecast)
    for (const warning of [...table.warnings, ...warnings, ...(forecast.warnings ?? [])]) {
      said.set(warning.message, warning)
    }
    return {
      ...forecast,
      ...(classes.length > 0 && { classes: Object.fromEntries(classes) }),
      ...(Object.keys(accuracy).length > 0 && { accuracy }),
      outside: rows.outside.map((row) => row + 1),
      warnings: [...said.values(), ...rows.warnings, ...unpredicted(lost)],
    }
  }
}

/** Applies any method's model to new rows, whose columns are matched by name. Responses are optional. */
export const predict = <Result extends Forecast = RegressionForecast>(
  fitted: ModelInput,
  input: Rows,
  options: PredictOptions = {},
): Prediction<Result> => predictInParts<Result>(fitted, options)(input)
