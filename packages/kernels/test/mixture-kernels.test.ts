import { Columns, divideByOnePlus, logOnePlus, normalise, Workspace } from '@vs/kernels'
import { expect, test } from 'vitest'
import { naiveDot, randomMatrix, randomVector } from './helpers'

const lengths = [...Array.from({ length: 18 }, (_, length) => length + 1), 511, 514, 1027]
const expectClose = (actual, expected, tolerance) => {
  expect(actual).toHaveLength(expected.length)
  const errors = [...expected].map((value, i) => Math.abs(actual[i] - value))
  expect(Math.max(0, ...errors)).toBeLessThan(tolerance)
}

test.each(lengths)('combinations of listed columns match naive loops on %i rows', (rows) => {
  const space = new Workspace(1e5)
  const matrix = randomMatrix(space, rows, 6)
  const columns = new Columns(space, 6, 36)
  const combination = [[4, 0, 2].map((j) => matrix.column(j)), [0.5, -2, 3]]
  const sums = matrix
    .column(4)
    .map((value, i) => 0.5 * value - 2 * matrix.column(0)[i] + 3 * matrix.column(2)[i])
  const out = randomVector(space, rows)
  columns.combine(...combination, out)
  expectClose(out, sums, 1e-12)
  columns.addSquares(-0.5, ...combination, out, matrix.column(5))
  expectClose(
    out,
    sums.map((sum, i) => sum - 0.5 * (matrix.column(5)[i] - sum) ** 2),
    1e-12,
  )
})

test.each(lengths)('weighted products match naive loops on %i rows', (rows) => {
  const space = new Workspace(1e5)
  const matrix = randomMatrix(space, rows, 6)
  const columns = new Columns(space, 6, 36)
  const weights = randomVector(space, rows)
  const lists = [[3], [5, 1], [0, 4, 2], [1, 2, 3, 4], [5, 4, 3, 2, 0]]
  for (const left of lists)
    for (const right of lists) {
      const weighted = (j) => matrix.column(j).map((value, i) => value * weights[i])
      const expected = left.flatMap((i) =>
        right.map((j) => naiveDot(weighted(i), matrix.column(j))),
      )
      const [a, b] = [left, right].map((list) => list.map((j) => matrix.column(j)))
      const products = columns.products(weights, a, left === right ? a : b)
      expectClose(products.slice(0, expected.length), expected, 1e-10)
    }
})

test.each(lengths)('logarithms and quotients match Math on %i rows', (rows) => {
  const space = new Workspace(1e5)
  const x = space.copy(randomVector(space, rows).map((value) => Math.exp(8 * value)))
  const [weights, out] = [randomVector(space, rows), space.vector(rows)]
  logOnePlus(space, 0.3, x, out)
  expectClose(
    out,
    x.map((value) => Math.log1p(0.3 * value)),
    1e-13,
  )
  divideByOnePlus(space, weights, 0.3, x, out)
  expect([...out]).toEqual([...x].map((value, i) => weights[i] / (1 + 0.3 * value)))
})

test.each(lengths)('normalise gives posteriors and log-sum-exps on %i rows', (rows) => {
  const space = new Workspace(1e5)
  for (const [groups, size] of [
    [1, 1],
    [2, 300],
    [5, 3],
  ]) {
    const logs = randomMatrix(space, rows, groups)
    logs.values.set(logs.values.map((value) => value * size))
    const offsets = space.copy(randomVector(space, groups).map((value) => value - 1000))
    const weights = space.copy(randomVector(space, rows).map(Math.abs))
    const cells = [...weights].map((_, i) =>
      [...offsets].map((each, k) => logs.column(k)[i] + each),
    )
    const expected = cells.map((row) => {
      const top = Math.max(...row)
      return top + Math.log(row.reduce((sum, value) => sum + Math.exp(value - top), 0))
    })
    const [totals, spare] = [space.vector(rows), space.vector(rows)]
    const total = normalise(space, logs, groups, { offsets, weights, totals, spare })
    expect(total).toBeCloseTo(naiveDot(expected, weights), 7)
    expectClose(totals, expected, 1e-12)
    for (let k = 0; k < groups; k++) {
      const shares = cells.map((row, i) => weights[i] * Math.exp(row[k] - expected[i]))
      expectClose(logs.column(k), shares, 1e-12)
    }
  }
})
