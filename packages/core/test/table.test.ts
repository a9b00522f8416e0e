import { toTable } from '@vs/core'
import { findColumn, takeColumnRows, toColumn } from '@vs/core/columns'
import { expect, test } from 'vitest'

const plain = (table) => table.columns.map(({ name, values }) => [name, [...values]])

test('records, named columns, rows and matrices give the same table', () => {
  const rows = [
    [1, 2],
    [3, 4],
  ]
  const records = rows.map(([x1, x2]) => ({ x1, x2 }))
  const columns = { x1: [1, 3], x2: Float64Array.of(2, 4) }
  for (const input of [rows, records, columns, { to2DArray: () => rows }]) {
    expect(plain(toTable(input))).toEqual([
      ['x1', [1, 3]],
      ['x2', [2, 4]],
    ])
  }
  expect(plain(toTable([null, 2], 'y'))).toEqual([['y', [Number.NaN, 2]]])
})

test('rows may hold missing cells and text beside numbers', () => {
  expect(
    toTable([
      [1, null, 'b'],
      [2, 3, 'a'],
    ]).columns,
  ).toEqual([toColumn('x1', [1, 2]), toColumn('x2', [null, 3]), toColumn('x3', ['b', 'a'])])
})

test('text becomes codes into sorted levels, and a date becomes days', () => {
  expect(toColumn('g', ['b', null, 'a', 'b'])).toEqual({
    name: 'g',
    values: Float64Array.of(1, Number.NaN, 0, 1),
    levels: ['a', 'b'],
  })
  expect(toColumn('day', [new Date('1970-01-03')])).toEqual({
    name: 'day',
    values: Float64Array.of(2),
    isDate: true,
  })
})

test('a field that a record lacks is missing, even if objects inherit that name', () => {
  expect(plain(toTable([{ constructor: 1 }, {}]))).toEqual([['constructor', [1, Number.NaN]]])
})

test.each([
  [[1, 'two'], 'mixes numbers ("1" in row 1) and text ("two" in row 2)'],
  [[1, Infinity], 'holds Infinity in row 2'],
  [[1, {}], 'neither a number nor text in row 2'],
])('the column %j is refused when it is asked for', (x, message) => {
  const table = toTable({ x, y: [1, 2] })
  expect(() => findColumn(table, 'x')).toThrow(message)
  expect(findColumn(table, 'Y').name).toBe('y')
  expect(findColumn(table, 'z')).toBeUndefined()
})

test.each([
  [[[1, 2], [3]], 'Row 2 has 1 cells'],
  [[{ x: 1 }, null], 'Row 2 is null'],
  [{ x: [1], y: [1, 2] }, 'Column "y" has 2 rows'],
  [{ x: 1 }, 'must be an array'],
  ['table.csv', 'A table must be'],
])('%j is no table', (input, message) => expect(() => toTable(input)).toThrow(message))

test('taking rows drops the levels that no longer occur', () => {
  expect(takeColumnRows(toColumn('g', ['a', 'b', 'c', null]), [2, 3, 0])).toEqual(
    toColumn('g', ['c', null, 'a']),
  )
})
