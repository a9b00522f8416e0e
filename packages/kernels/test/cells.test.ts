import { Cholesky } from '@vs/core/numeric'
import {
  CellFunctions,
  cumulateSquares,
  factorRidge,
  fixedVector,
  inverseDiagonal,
  orthonormalise,
  symmetricProduct,
  toFixed,
  triangleLength,
  Workspace,
} from '@vs/kernels'
import { expect, test } from 'vitest'

const space = new Workspace(10_000)
const wave = (length, step) => Array.from({ length }, (_, i) => Math.sin(step * (i + 1) ** 2))
const inner = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0)

function filled(rows, columns) {
  const matrix = space.matrix(rows, columns)
  for (let j = 0; j < columns; j++) matrix.column(j).set(wave(rows, j + 1))
  return matrix
}

test('functions of cells are spread over the rows, and multiplied by a score', () => {
  const cells = Uint8Array.from({ length: 37 }, (_, row) => (row * 31) % 128)
  const functions = [1, 2, 3].map((step) => Float32Array.from(wave(128, step)))
  const table = new CellFunctions(space, 37)
  table.add(cells.toReversed(), functions)
  table.add(cells, functions)
  const [score, spread] = [space.copy(wave(37, 5)), fixedVector(space, 37)]
  functions.forEach((values, k) => {
    const byRow = Array.from(cells, (cell) => values[cell])
    table.spread(1, k, spread)
    expect([...spread]).toEqual(byRow.map((value) => toFixed(value) + 0))
    expect(table.products(1, score, 3)[k]).toBeCloseTo(inner(byRow, score), 12)
  })
})

test('squares are totalled down the rows', () => {
  const [matrix, totals] = [filled(5, 4), space.vector(7)]
  cumulateSquares(space, matrix, 1, 2, totals)
  const heads = [1, 2].map((j) => matrix.column(j).subarray(0, 3))
  expect(totals[3]).toBeCloseTo(inner(heads[0], heads[0]) + inner(heads[1], heads[1]), 12)
})

test('columns become orthonormal, and a dependent one zeros', () => {
  const matrix = filled(9, 4)
  matrix.column(2).set(matrix.column(0))
  orthonormalise(space, matrix, 1e-10)
  for (let i = 0; i < 4; i++)
    for (let j = 0; j < 4; j++)
      expect(inner(matrix.column(i), matrix.column(j))).toBeCloseTo(Number(i === j && i !== 2), 12)
})

test("a ridge's posterior variances are those of the inverse", () => {
  const [x, gram] = [filled(11, 5), space.matrix(5, 5)]
  symmetricProduct(space, x, x, gram)
  const [variances, factor, out] = [
    space.copy([Infinity, 1, 2, 3, 4]),
    space.vector(triangleLength(5)),
    space.vector(5),
  ]
  factorRidge(space, gram, 3, variances, factor)
  inverseDiagonal(space, factor, out)
  const oracle = new Cholesky()
  for (let j = 0; j < 5; j++) {
    const above = [...gram.column(j).subarray(0, j)].map((entry) => 3 * entry)
    oracle.append(above, 3 * gram.column(j)[j] + 1 / variances[j] - oracle.energy(above))
  }
  for (const [j, expected] of oracle.inverseDiagonal().entries())
    expect(out[j]).toBeCloseTo(expected, 12)
})
