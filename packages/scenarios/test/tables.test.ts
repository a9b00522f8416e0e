import { simulateTable, tableScenarios } from '@vs/scenarios'
import { expect, test } from 'vitest'

test.each(Object.entries(tableScenarios))(
  '%s has the shape that its design states',
  (_, design) => {
    const { data, truth } = simulateTable({ ...design, rows: 20 }, 1)
    expect([data.rowCount, data.predictors.length]).toEqual([20, design.predictors])
    expect(truth.selected).toHaveLength(design.relevant.length)
    expect(data.responses.every(({ values }) => values.every(Number.isFinite))).toBe(true)
  },
)

test('the truth follows the relevant columns through the shuffle', () => {
  const design = { ...tableScenarios.twins, response: ([a, b, c]) => a + b + c }
  const { data, truth } = simulateTable(design, 2)
  const causes = data.predictors.filter(({ name }) => truth.selected.includes(name))
  data.responses[0].values.forEach((y, row) => {
    expect(y).toBeCloseTo(
      causes.reduce((sum, { values }) => sum + values[row], 0),
      12,
    )
  })
  expect(simulateTable(design, 3).truth).not.toEqual(truth)
  expect(simulateTable(design, 2)).toEqual({ data, truth })
})
