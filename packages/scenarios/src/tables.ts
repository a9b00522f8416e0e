import { assembleDataset, createRandom, type Dataset } from '@vs/core'
import { toColumn } from '@vs/core/columns'
import { designOf } from './design-of'
import { awkwardScenarios } from './tables-awkward'
import { regularScenarios, type TableDesign } from './tables-designs'

export type { TableDesign }

/** Tables with a known set of relevant columns. */
export const tableScenarios = { ...regularScenarios, ...awkwardScenarios }

export type TableScenario = keyof typeof tableScenarios

export interface TableSimulation {
  readonly data: Dataset
  readonly truth: { readonly selected: string[] }
}

/** Draws a table from a scenario or a design. Its columns are shuffled, then named x1, x2, …. */
export function simulateTable(
  scenario: TableScenario | (string & {}) | TableDesign,
  seed: number,
): TableSimulation {
  const design = designOf<TableDesign>(scenario, tableScenarios)
  const { rows, relevant, spread = [], missing = 0, relation, isSurvival } = design
  const random = createRandom(seed, 'table')
  const columns = design.columns(rows, design.predictors, random)

  const inputs = [...relevant, ...spread].map((position) => columns[position - 1])
  const outcomes = Array.from({ length: rows }, (_, row) => {
    const x = inputs.map(({ values }) => values[row])
    return [design.response(x, random, row)].flat()
  })
  const responses = outcomes[0].map((_, k, all) => {
    const cells = outcomes.map((outcome) => outcome[k])
    return toColumn(all.length === 1 || isSurvival ? 'y' : `y${k + 1}`, cells)
  })
  const event = isSurvival ? { name: 'event', values: responses.splice(1)[0].values } : undefined
  for (const [row, noise] of relation?.draw(rows, random).entries() ?? [])
    responses[0].values[row] += noise
  const identifiers = relation && [relation.identifier(rows)]
  for (const { values } of missing > 0 ? columns : []) {
    values.set(values.map((value) => (random.uniform() < missing ? Number.NaN : value)))
  }

  const shuffled = random.shuffle(columns)
  const predictors = shuffled.map((column, j) => ({ ...column, name: `x${j + 1}` }))
  const causes = new Set(inputs.slice(0, relevant.length))
  const selected = predictors.filter((_, j) => causes.has(shuffled[j])).map(({ name }) => name)
  return {
    data: assembleDataset({ predictors, responses, event, identifiers }),
    truth: { selected },
  }
}
