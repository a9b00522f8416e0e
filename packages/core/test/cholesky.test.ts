import { Cholesky, inner } from '@vs/core/numeric'
import { expect, test } from 'vitest'

function factorOf(rows) {
  const factor = new Cholesky()
  for (const [i, row] of rows.entries()) {
    const coordinates = factor.forward(row.slice(0, i))
    factor.append(coordinates, row[i] - inner(coordinates, coordinates))
  }
  return factor
}

test('it solves and inverts a matrix whose factor is known', () => {
  const factor = factorOf([
    [4, 2],
    [2, 17],
  ])
  expect([factor.column(0), factor.column(1)]).toEqual([
    [2, 1],
    [0, 4],
  ])
  expect(factor.solve([8, 36])).toEqual([1, 2])
  expect(factor.energy([8, 36])).toBe(80)
  expect(factor.inverseDiagonal()).toEqual([17 / 64, 4 / 64])
})

test('a column that the earlier ones explain is skipped', () => {
  const factor = factorOf([
    [1, 2, 0],
    [2, 4, 0],
    [0, 0, 4],
  ])
  expect(factor.isSkipped(1)).toBe(true)
  expect(factor.solve([3, 6, 8])).toEqual([3, 0, 2])
})
