import type { Candidate, Sample } from '../contracts/criterion'
import type { Column } from '../data/column'
import { assembleDataset, type Dataset, takeRows } from '../data/dataset'
import { fromXY } from '../data/input'
import { logChoose } from '../numeric/combinatorics'
import { createRandom, DEFAULT_SEED } from '../run/random'

const ROWS = 200
const PREDICTORS = 6

/** y = 3 x2 − 2 x4 + noise. */
export function exampleDataset(): Dataset {
  const { normal } = createRandom(DEFAULT_SEED, 'conformance')
  const x = Array.from({ length: ROWS }, () => Array.from({ length: PREDICTORS }, normal))
  return fromXY(
    x,
    x.map((row) => 3 * row[1] - 2 * row[3] + normal()),
  )
}

type Change = (value: number, row: number) => number

const changed = (column: Column, change: Change): Column =>
  column.levels ? column : { ...column, values: column.values.map(change) }

/** Each numeric column on a scale and from an origin of its own. */
export function inOtherUnits(data: Dataset): Dataset {
  const convert = (column: Column, j: number) =>
    changed(column, (value) => (value + 5 * (j + 1)) * (j % 2 === 0 ? 1000 : 0.001))
  return assembleDataset({
    ...data,
    predictors: data.predictors.map(convert),
    responses: data.responses.map(convert),
  })
}

/** Tables that people do bring, by what is wrong with them. */
export function awkwardVersions(input: () => Dataset): Record<string, Dataset> {
  const spoil = (role: 'predictors' | 'responses', change: (column: Column) => Column) => {
    const data = input()
    return assembleDataset({ ...data, [role]: data[role].with(0, change(data[role][0])) })
  }
  const withGap = (column: Column) => changed(column, (value, row) => (row ? value : Number.NaN))
  const constant = (column: Column) => changed(column, () => 1)
  const asText = ({ name, values }: Column) => ({
    name,
    values: values.map((_, row) => row % 3),
    levels: ['a', 'b', 'c'],
  })
  return {
    'a missing predictor cell': spoil('predictors', withGap),
    'a missing response cell': spoil('responses', withGap),
    'a constant predictor': spoil('predictors', constant),
    'a constant response': spoil('responses', constant),
    'a categorical predictor': spoil('predictors', asText),
    'no predictor': assembleDataset({ ...input(), predictors: [] }),
    'one row': takeRows(input(), [0]),
    'no row': takeRows(input(), []),
  }
}

export interface Collection {
  readonly candidates: readonly Candidate[]
  readonly sample: Sample
}

/** Nested models, of which the first few each gain much and the rest only fit noise. */
export function exampleCollection(): Collection {
  const [models, realEffects, gainPerEffect] = [40, 4, 60]
  const { uniform } = createRandom(DEFAULT_SEED, 'conformance')
  const candidates = Array.from({ length: models }, (_, index) => {
    const dimension = index + 1
    const gain = gainPerEffect * Math.min(dimension, realEffects) + (dimension + uniform()) / 2
    const logMultiplicity = logChoose(2 * models, dimension)
    return {
      id: `m${dimension}`,
      logLikelihood: gain - 1000,
      dimension,
      logMultiplicity,
      entropy: 0,
    }
  })
  return { candidates, sample: { rows: ROWS, predictors: 2 * models, responses: 1 } }
}
