import {
  axpy,
  blockProducts,
  dot,
  listAbove,
  multiply,
  rescale,
  Sketch,
  solveBackward,
  solveForward,
  subtractProduct,
  triangleLength,
  Workspace,
  weightedSums,
} from '@vs/kernels'
import { expect, test } from 'vitest'
import { naiveDot, randomMatrix, randomVector } from './helpers'

const space = new Workspace(1e5)
const lengths = Array.from({ length: 35 }, (_, length) => length)

test.each(lengths)('the vector kernels match naive loops at length %i', (length) => {
  const [a, b, out] = [0, 1, 2].map(() => randomVector(space, length))
  expect(dot(space, a, b)).toBeCloseTo(naiveDot(a, b), 12)
  multiply(space, a, b, out)
  expect([...out]).toEqual([...a].map((value, i) => value * b[i]))
  const expected = [...b].map((value, i) => value + 0.3 * a[i])
  axpy(space, 0.3, a, b)
  expect([...b]).toEqual(expected)
})

test.each(lengths)('rescale matches a naive loop at length %i', (length) => {
  const x = randomVector(space, length)
  const expected = [...x].map((value) => 3 * (value - 0.5))
  rescale(space, x, 0.5, 3)
  expect([...x]).toEqual(expected)
})

test.each(lengths)(
  'subtractProduct changes exactly %i rows, whichever entries are zero',
  (rows) => {
    for (let columns = 0; columns < 14; columns++) {
      space.scoped(() => {
        const a = randomMatrix(space, rows + 3, columns + 1)
        const [x, y] = [randomVector(space, columns + 1), randomVector(space, rows + 3)]
        for (let j = 0; j < columns; j++) if (x[j] > 0.5) x[j] = 0
        const expected = [...y]
        for (let i = 0; i < rows; i++) {
          for (let j = 0; j < columns; j++) expected[i] -= a.column(j)[i] * x[j]
        }
        subtractProduct(space, a, columns, x, y, rows)
        expect([...y]).toEqual(expected.map((value) => expect.closeTo(value, 12)))
      })
    }
  },
)

test.each(lengths)('the triangular solves invert their products at size %i', (size) => {
  const r = randomVector(space, triangleLength(size))
  for (let j = 0; j < size; j++) r[triangleLength(j) + j] = 5
  const entry = (i, j) => (i <= j ? r[triangleLength(j) + i] : 0)
  const x = [...randomVector(space, size)]
  const times = (matrix) =>
    space.copy(
      x.map((_, i) =>
        naiveDot(
          x,
          x.map((_, j) => matrix(i, j)),
        ),
      ),
    )
  const [upper, lower] = [times(entry), times((i, j) => entry(j, i))]
  solveBackward(space, r, size, upper)
  solveForward(space, r, size, lower)
  for (const solved of [upper, lower]) {
    expect([...solved]).toEqual(x.map((value) => expect.closeTo(value, 10)))
  }
})

test.each([...lengths.slice(1), 1000])(
  'a sketch of %i rows bounds its products closely',
  (rows) => {
    const [a, b] = [randomMatrix(space, rows, 3), randomMatrix(space, rows, 2)]
    a.column(2).set(b.column(0))
    const [left, right] = [new Sketch(space, rows, 3), new Sketch(space, rows, 2)]
    const sizes = [0, 1, 2].map((j) => left.set(j, a.column(j)))
    const size = Math.hypot(...b.values)
    for (const m of [0, 1]) right.set(m, b.column(m), size)
    const [list, bounds] = [space.indices(2), space.vector(3)]
    list.set([2, 0])
    left.boundProducts(list, 2, right, size, bounds)
    expect(bounds[1]).toBe(0)
    for (const j of list) {
      const exact = Math.hypot(...[0, 1].map((m) => naiveDot(a.column(j), b.column(m)))) / sizes[j]
      expect(bounds[j]).toBeGreaterThanOrEqual(exact)
      expect(bounds[j]).toBeLessThan(exact + 3 * size * left.error)
    }
  },
)

test.each(lengths)('listAbove finds the large entries among %i', (length) => {
  const [x, limits] = [randomVector(space, length), randomVector(space, length)]
  const list = space.indices(length)
  const count = listAbove(space, x, 0.5, limits, list)
  expect([...list.subarray(0, count)]).toEqual([...x.keys()].filter((j) => x[j] > limits[j] / 2))
})

test.each(lengths)('weightedSums matches naive loops at length %i', (length) => {
  const [x, w, z] = [0, 1, 2].map(() => randomVector(space, length))
  const [steps, sums] = [x.map((value) => value - 2), space.vector(3)]
  const weighted = steps.map((step, i) => step * w[i])
  weightedSums(space, x, 2, w, z, sums)
  const expected = [naiveDot(steps, w), naiveDot(weighted, steps), naiveDot(weighted, z)]
  expect([...sums]).toEqual(expected.map((value) => expect.closeTo(value, 11)))
})

test.each([1, 2, 3])('blockProducts sums over each block of rows in %i columns', (columns) => {
  const [a, b] = [randomMatrix(space, 9, columns), randomMatrix(space, 9, columns)]
  const [starts, products, sizes] = [space.indices(4), space.vector(3), space.vector(3)]
  starts.set([0, 1, 5, 7])
  blockProducts(space, { starts, blocks: 3 }, products, a, b)
  blockProducts(space, { starts, blocks: 3 }, sizes, a)
  for (const k of [0, 1, 2]) {
    const entries = ({ values }) =>
      values.filter((_, i) => i % 10 >= starts[k] && i % 10 < starts[k + 1])
    expect(products[k]).toBeCloseTo(naiveDot(entries(a), entries(b)), 12)
    expect(sizes[k]).toBeCloseTo(Math.hypot(...entries(a)), 12)
  }
})
