import {
  crossProduct,
  fixedMultiply,
  fixedProduct,
  fixedVector,
  symmetricProduct,
  toFixed,
  Workspace,
} from '@vs/kernels'
import { expect, test } from 'vitest'
import { naiveDot, randomMatrix, randomVector } from './helpers'

test('crossProduct is the naive product at every remainder of its tiles and blocks', () => {
  const space = new Workspace(1e6)
  for (const rows of [1, 2, 3, 9, 511, 514])
    for (const left of [1, 2, 3, 4, 5, 7, 64, 67])
      for (const right of [1, 2, 3])
        space.scoped(() => {
          const a = randomMatrix(space, rows, left)
          const b = randomMatrix(space, rows, right)
          const out = randomMatrix(space, left, right)
          crossProduct(space, a, b, out)
          for (let i = 0; i < left; i++)
            for (let j = 0; j < right; j++)
              expect(out.column(j)[i]).toBeCloseTo(naiveDot(a.column(i), b.column(j)), 10)
        })
})

test('symmetricProduct fills both halves of A′WA', () => {
  const space = new Workspace(1e6)
  for (const rows of [1, 9, 514])
    for (const size of [1, 2, 3, 5, 6, 64, 67])
      space.scoped(() => {
        const a = randomMatrix(space, rows, size)
        const weights = randomVector(space, rows)
        const weighted = space.matrix(rows, size)
        for (let j = 0; j < size; j++)
          weighted.column(j).set(a.column(j).map((x, i) => x * weights[i]))
        const out = randomMatrix(space, size + 3, size)
        symmetricProduct(space, a, weighted, out)
        for (let i = 0; i < size; i++)
          for (let j = 0; j < size; j++)
            expect(out.column(j)[i]).toBeCloseTo(naiveDot(a.column(i), weighted.column(j)), 10)
      })
})

function randomFixed(space, rows) {
  const vector = fixedVector(space, rows)
  vector.set(randomVector(space, rows).map(toFixed))
  return vector
}

test('fixedProduct is exact at every remainder of its tiles and blocks', () => {
  const space = new Workspace(1e6)
  for (const rows of [1, 7, 8, 1023, 2050])
    for (const left of [1, 4, 5])
      for (const right of [1, 2, 3]) {
        const a = Array.from({ length: left }, () => randomFixed(space, rows))
        const b = Array.from({ length: right }, () => randomFixed(space, rows))
        const product = fixedProduct(space, a, b)
        expect(product.rows).toBe(rows)
        for (let i = 0; i < left; i++)
          for (let j = 0; j < right; j++)
            expect(product.sums.column(j)[i]).toBe(naiveDot(a[i], b[j]) / 256 ** 2)
      }
})

test('a thinned fixedProduct sums every k-th run of rows', () => {
  const space = new Workspace(1e5)
  const a = randomFixed(space, 3100)
  const { sums, rows } = fixedProduct(space, [a], [a], 3)
  const kept = a.filter((_, row) => row < 1024 || row >= 3072)
  expect([sums.values[0], rows]).toEqual([naiveDot(kept, kept) / 256 ** 2, kept.length])
})

test('fixedMultiply rounds to the nearest entry and cuts what is too large', () => {
  const space = new Workspace(100)
  const [a, b, out] = [0, 1, 2].map(() => fixedVector(space, 3))
  a.set([1.5, -0.25, 100].map(toFixed))
  b.set([-2, 0.3, 100].map(toFixed))
  fixedMultiply(space, a, b, out)
  expect([...out]).toEqual([-3, -0.075, 128].map(toFixed))
})
