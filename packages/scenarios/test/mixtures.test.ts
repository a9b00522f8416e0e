import { adjustedRandIndex, disguise, simulateMixture } from '@vs/scenarios'
import { expect, test } from 'vitest'

test('the adjusted Rand index matches a value worked by hand, and ignores label names', () => {
  expect(adjustedRandIndex([1, 1, 2, 2], [1, 1, 2, 3])).toBeCloseTo(4 / 7, 12)
  expect(adjustedRandIndex([1, 1, 2, null], ['b', 'b', 'a', 'a'])).toBe(1)
})

test('the true parameters leave residuals of the stated spread', () => {
  const { data, truth } = simulateMixture('own-predictors', 3)
  const columns = truth.selected.map((name) => data.predictors[data.predictorNames.indexOf(name)])
  const squares = truth.labels.map((label, row) => {
    const [slopes] = truth.mixture.components[label - 1].coefficients
    const mean = slopes.reduce((sum, slope, j) => sum + slope * columns[j].values[row], 0)
    return (data.responses[0].values[row] - mean) ** 2
  })
  expect(squares.reduce((sum, value) => sum + value) / data.rowCount).toBeCloseTo(0.25, 1)
})

test('a disguise keeps every column under its name', () => {
  const { data } = simulateMixture('small', 1)
  const { predictorNames } = disguise(data, 1)
  expect(predictorNames).not.toEqual(data.predictorNames)
  expect(predictorNames.toSorted()).toEqual(data.predictorNames.toSorted())
})
