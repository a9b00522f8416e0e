import { assembleDataset, type Column, createRandom, type Dataset } from '@vs/core'

/** The same table with its columns shuffled and each numeric one in new units, from a new origin. */
export function disguise(data: Dataset, seed: number): Dataset {
  const random = createRandom(seed, 'disguise')
  const inNewUnits = (column: Column): Column => {
    if (column.levels) return column
    const scale = 10 ** (6 * random.uniform() - 3)
    const offset = 10 * random.normal()
    return { ...column, values: column.values.map((value) => scale * (value + offset)) }
  }
  return assembleDataset({
    ...data,
    predictors: random.shuffle(data.predictors).map(inNewUnits),
    responses: random.shuffle(data.responses).map(inNewUnits),
  })
}
