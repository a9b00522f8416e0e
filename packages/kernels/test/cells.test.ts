import { Cholesky } from '@vs/core/numeric'
import {
  CellFunctions,
  factorRidge,
  fixedVector,
  inverseDiagonal,
  nextHeavyGroup,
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
  const table = new CellFunctions(space, [
    { cells: cells.toReversed(), functions },
    { cells, functions },
  ])
  const [score, spread] = [space.copy(wave(37, 5)), fixedVector(space, 37)]
  functions.forEach((values, k) => {
    const byRow = Array.from(cells, (cell) => values[cell])
    table.spread(1, k, spread)
    expect([...spread]).toEqual(byRow.map((value) => toFixed(value) + 0))
    const tail = space.vector(7)
    table.lookUp(1, k, tail, 30)
    expect([...tail]).toEqual(byRow.slice(30))
    expect(table.products(1, score, 3)[k]).toBeCloseTo(inner(byRow, score), 12)
  })
})

test('the next group of columns with a heavy block is found, with its running totals', () => {
  const [matrix, totals] = [space.matrix(5, 6), space.vector(7)]
  matrix.column(1).fill(9)
  matrix.column(2).set([2, 0, 0, 2, 0])
  matrix.column(5).set([0, 1, 0, 2, 2])
  const lists = [
    [0, 3, 5],
    [0, 2, 4],
    [1, 2, 2],
  ]
  const [rowStarts, starts, widths] = lists.map((list) =>
    Object.assign(space.indices(list.length), list),
  )
  const next = (first) =>
    nextHeavyGroup(
      space,
      matrix,
      { rowStarts, starts, widths },
      first,
      space.copy([0, 1, 5]),
      totals,
    )
  expect(next(0)).toBe(2)
  expect([...totals.subarray(0, 6)]).toEqual([0, 0, 1, 1, 5, 9])
  expect(next(3)).toBe(3)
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

test('a ridge on dependent columns is factored however small the noise is', () => {
  const own = new Workspace(30_000)
  const [x, gram, factor] = [
    own.matrix(100, 80),
    own.matrix(80, 80),
    own.vector(triangleLength(80)),
  ]
  for (let j = 0; j < 80; j++)
    x.column(j).set(wave(100, 0).map((_, i) => Math.cos(Math.PI * j * ((i % 30) / 30) ** 2)))
  symmetricProduct(own, x, x, gram)
  factorRidge(own, gram, 1e20, own.vector(80).fill(1), factor)
  const last = factor.subarray(triangleLength(79), triangleLength(80))
  expect(inner(last, last) / (1e20 * gram.column(79)[79])).toBeCloseTo(1, 9)
})
