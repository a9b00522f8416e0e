/** Named checks that a Selector's Model keeps its contract, for any test runner. */
import {
  type BareSelector,
  createRandom,
  type DataInput,
  type Dataset,
  datasetOf,
  type Forecast,
  type Model,
  takeRows,
  toSelector,
} from '@vs/core'
import type { Check } from '@vs/core/conformance'
import { range } from '@vs/core/numeric'
import type { PluginOptions } from './catalog'
import { loadModel } from './load'
import { predict } from './predict'
import { toModel } from './regression/refit'

export interface ModelCheckOptions extends PluginOptions {
  /** What it is fitted to. By default a small table with a numeric and a text effect. */
  readonly input?: () => DataInput
}

function example(): DataInput {
  const random = createRandom(1, 'model-checks')
  const rows = range(120).map((row) => ({
    dose: random.normal(),
    noise: random.normal(),
    site: 'abc'[row % 3],
  }))
  const y = rows.map(
    ({ dose, site }) => 10 + 2 * dose + (site === 'a' ? 3 : 0) + random.normal() / 2,
  )
  return { x: rows, y }
}

/** Every mean and probability, a list for each response or class. */
const numbersOf = ({ predictions, probabilities = {} }: Forecast) => [
  ...Object.values(predictions),
  ...Object.values(probabilities).flatMap((each) => Object.values(each)),
]

function demandEqual(a: readonly (readonly number[])[], b: typeof a, fault: string): void {
  const [left, right] = [a.flat(), b.flat()]
  const isClose = left.every(
    (value, i) => Math.abs(value - right[i]) <= 1e-9 * (1 + Math.abs(value)),
  )
  if (left.length === 0 || left.length !== right.length || !isClose) throw new Error(fault)
}

export function modelChecks(bare: BareSelector<never>, options: ModelCheckOptions = {}): Check[] {
  const selector = toSelector(bare)
  const plugins = [...(selector.modules ?? []), ...(options.plugins ?? [])]
  const apply = (model: Model, rows: Dataset) => numbersOf(predict(model, rows, { plugins }))
  const data = datasetOf((options.input ?? example)())
  let fitted: Promise<Model> | undefined
  const check = (id: string, name: string, run: (model: Model) => void): Check => ({
    id,
    name,
    async run() {
      fitted ??= selector.select(data).then((selection) => toModel(selection, data))
      run(await fitted)
    },
  })
  return [
    check('saved', 'predicts the same after JSON', (model) => {
      const loaded = loadModel(JSON.stringify(model), { plugins })
      demandEqual(
        apply(model, data),
        apply(loaded, data),
        'The loaded model predicts other numbers.',
      )
    }),
    check('rows-alone', 'predicts a row the same whatever the other rows are', (model) => {
      const some = apply(model, { ...data, responses: [] }).map((each) => [each[7], each[2]])
      demandEqual(
        some,
        apply(model, { ...takeRows(data, [7, 2]), responses: [] }),
        'Two rows alone got other predictions.',
      )
    }),
    check('missing-cells', 'predicts a row whose predictors are all missing', (model) => {
      const predictors = data.predictors.map((column) => ({
        ...column,
        values: column.values.with(0, Number.NaN),
      }))
      const first = apply(model, { ...data, predictors }).map(([value]) => value)
      if (!first.every(Number.isFinite)) throw new Error(`That row got ${first}.`)
    }),
  ]
}
