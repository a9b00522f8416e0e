import { type Dataset, isInputError, type Selector, type Task, takeRows } from '@vs/core'
import { tableOf } from '@vs/core/columns'
import { range } from '@vs/core/numeric'
import { type Accuracy, measureAccuracy } from '../accuracy'
import { predict } from '../predict'
import { toModel } from '../regression/refit'

export interface FoldInput {
  readonly data: Dataset
  /** Each row's fold, from 0. */
  readonly folds: Int32Array
  /** 1 for a row whose responses can be scored. */
  readonly isScored: Uint8Array
}

export interface FoldArgs {
  /** Without one, the model has no predictor. */
  readonly selector?: Selector
  readonly fold: number
  readonly level: number
  /** The fold's own, so that a method's error does not depend on which others run. */
  readonly seed: number
}

/** A fit to the other folds, on this one. */
export interface FoldResult {
  readonly accuracy: readonly Accuracy[]
  /** The total weight of the rows scored. */
  readonly weight: number
  readonly selected: readonly string[]
  /** How many columns its predictions read. */
  readonly columns: number
}

export const foldTask: Task<FoldInput, FoldArgs, FoldResult | { refusal: string }> = {
  name: 'validation-fold',
  async run({ data, folds, isScored }, { selector, fold, level, seed }, { signal }) {
    const all = range(data.rowCount)
    const training = takeRows(
      data,
      all.filter((row) => folds[row] !== fold),
    )
    const test = takeRows(
      data,
      all.filter((row) => folds[row] === fold && isScored[row]),
    )
    try {
      const selection = selector
        ? await selector.select(training, { seed, signal })
        : { selected: [] }
      const model = toModel(selection, training)
      const hidden = tableOf({ ...test, responses: [] })
      const forecast = predict(model, hidden, { level, plugins: selector?.modules })
      return {
        accuracy: Object.values(measureAccuracy(model, forecast, tableOf(test), test.weights)),
        weight: test.weights?.reduce((total, weight) => total + weight) ?? test.rowCount,
        selected: selection.selected,
        columns: model.encoding.sources.length,
      }
    } catch (error) {
      if (isInputError(error)) return { refusal: error.message }
      throw error
    }
  },
}
