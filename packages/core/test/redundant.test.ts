import { completeCases, dropRedundant, fromXY } from '@vs/core'
import { expect, test } from 'vitest'

const y = [1, 2, 3, 4, 5]
const a = [0.3, -1, 2, 0.7, 5]
const messages = ({ warnings }) => warnings.map(({ message }) => message)

test('constants and copies are set aside, whatever their units, sign, level names and order', () => {
  const x = {
    x10: a,
    x2: a.map((value) => 1e6 - 1e3 * value),
    near: a.with(0, 0.301),
    flat: y.map(() => 7),
    colour: [...'rgbrg'],
    shade: [...'acbac'],
    codes: [0, 1, 2, 0, 1],
  }
  for (const entries of [Object.entries(x), Object.entries(x).reverse()]) {
    const data = dropRedundant(fromXY(Object.fromEntries(entries), y))
    expect(data.predictorNames.toSorted()).toEqual(['codes', 'colour', 'near', 'x2'])
    expect(messages(data)).toEqual([
      'Set aside as constant: flat.',
      'Set aside as copies: shade (same as colour), x10 (same as x2).',
    ])
  }
})

test('a preferred copy is the one that stays', () => {
  expect(dropRedundant(fromXY({ a, b: a }, y), ['b']).predictorNames).toEqual(['b'])
})

test('complete cases keep their places in the input, and say what was lost', () => {
  const x = { a: a.with(1, null), empty: y.map(() => null) }
  const { data, rows } = completeCases(fromXY(x, y, [1, 1, 1, 0, 2]))
  expect([...rows]).toEqual([0, 2, 4])
  expect([...data.weights]).toEqual([1, 1, 2])
  expect(messages(data)).toEqual([
    'Set aside as empty: empty.',
    'Left out 1 of 5 rows for missing cells. Most often missing: a (1 row).',
  ])
  expect(() => completeCases(fromXY({ a: [1, null] }, [null, 1]))).toThrow('No row is complete')
})
