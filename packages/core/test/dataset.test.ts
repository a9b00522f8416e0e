import { fromXY, takeRows } from '@vs/core'
import { expect, test } from 'vitest'

const x = [
  [1, 2],
  [3, 4],
  [5, 6],
]

test('unnamed columns become x1, x2 and y', () => {
  expect(fromXY(x, [1, 2, 3])).toMatchObject({
    rowCount: 3,
    predictorNames: ['x1', 'x2'],
    responseNames: ['y'],
  })
})

test('rows are taken in the given order, with their weights', () => {
  expect(takeRows(fromXY(x, [7, 8, 9], [1, 2, 3]), [2, 0])).toEqual(
    fromXY([x[2], x[0]], [9, 7], [3, 1]),
  )
})

test.each([
  ['Column "x1" has 3 rows', x, [1, 2]],
  ['Two columns are named "y"', { y: [1] }, [1]],
  ['no rows', [], []],
  ['"two" in row 2', x, [1, 'two', 3]],
  ['weight of row 2 is -1', x, [1, 2, 3], [1, -1, 1]],
  ['not numeric', x, [1, 2, 3], ['a', 'b', 'c']],
])('refuses with: %s', (message, ...parts) => expect(() => fromXY(...parts)).toThrow(message))
