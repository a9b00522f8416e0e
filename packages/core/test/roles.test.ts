import { toDataset } from '@vs/core'
import { findName, matchNames } from '@vs/core/columns'
import { describe, expect, test } from 'vitest'

describe('names', () => {
  const names = ['load1', 'load2', 'Mass (kg)', 'a', 'b', 'a, b', 'x*y', 'xy', 'pH', 'PH']

  test.each([
    ['load*', ['load1', 'load2']],
    ['LOAD*,load1', ['load1', 'load2']],
    [' mass (KG) , b,', ['Mass (kg)', 'b']],
    ['a,b', ['a', 'b']],
    ['xy,a, b', ['xy', 'a, b']],
    [
      ['a', 'b'],
      ['a', 'b'],
    ],
    ['x*y', ['x*y']],
    ['l*d*2', ['load2']],
    ['PH', ['PH']],
  ])('%j matches %j', (patterns, found) =>
    expect(matchNames('ignore', patterns, names)).toEqual(found),
  )

  test.each([
    ['laod1', /^ignore: no column matches "laod1"/],
    ['lod1', 'Did you mean "load1"?'],
    ['mass', 'Did you mean "Mass (kg)"?'],
    ['ph', 'one of "pH", "PH"'],
    ['z*', 'no column matches "z*"'],
  ])('%j is refused', (pattern, message) =>
    expect(() => matchNames('ignore', pattern, names)).toThrow(message),
  )

  test('a name in another case is found only if it is the only one', () => {
    expect(['XY', 'ph'].map((name) => findName(name, names))).toEqual(['xy', undefined])
  })
})

const y = [0.5, 1.5, 0.25, 2, 3.5, 1]
const counter = [3, 1, 2, 6, 5, 4]
const scattered = [104, 87, 350, 121, 999, 15]
const dates = counter.map((day) => new Date(2024, 0, day))
const predictorsOf = (columns, roles?) =>
  toDataset({ y, ...columns }, { response: 'y', ...roles }).predictorNames

describe('identifiers', () => {
  test.each([
    ['name', [...'abcdef']],
    ['remark', ['late', null, 'wet', null, null, 'lost']],
    ['id', scattered],
    ['PatientID', scattered],
    ['sample_id', [1, 2, 3, '3b', 5, 6]],
    ['column 1', counter],
    ['Unnamed: 0', counter],
    ['Obs', counter],
    ['when', dates],
    ['date', counter.map((day) => 45_000 + day)],
  ])('%s is set aside by name', (name, cells) => {
    const data = toDataset({ y, [name]: cells }, { response: 'y' })
    expect(data.predictorNames).toEqual([])
    expect(data.warnings).toEqual([
      { code: 'identifier-column', message: expect.stringContaining(name) },
    ])
  })

  test.each([
    ['x', counter],
    ['time', counter],
    ['acid', scattered],
    ['index', scattered],
    ['NO', y],
    ['id', [1, 1, 2, 2, 3, 3]],
    ['pair', [...'aabbcc']],
    ['sale date', y.map((value) => 2013 + value)],
  ])('%s stays a predictor', (name, cells) =>
    expect(predictorsOf({ [name]: cells })).toEqual([name]),
  )

  test('one that is spelt out is honoured, but not one that a wildcard finds', () => {
    const columns = { id: counter, when: dates, town: [...'abcdaa'] }
    expect(predictorsOf(columns, { predictors: 'id,when,town' })).toEqual(['id', 'when', 'town'])
    expect(predictorsOf(columns, { predictors: '*' })).toEqual([])
  })

  test('text that never repeats is refused when spelt out', () => {
    expect(() => predictorsOf({ name: [...'abcdef'] }, { predictors: 'name' })).toThrow(
      'different text in every row',
    )
  })
})

test('a stray word stops only a job that uses its column', () => {
  const columns = { x: counter, z: [1, 2, 'oops', 4, 5, 6] }
  expect(() => predictorsOf(columns)).toThrow('"oops" in row 3')
  expect(predictorsOf(columns, { ignore: 'z' })).toEqual(['x'])
  expect(predictorsOf(columns, { predictors: 'x' })).toEqual(['x'])
})

test('the weights are no predictor', () => {
  const data = toDataset({ y, x: scattered, w: counter }, { response: 'Y', weights: 'w' })
  expect([data.predictorNames, [...data.weights]]).toEqual([['x'], counter])
})

test.each([
  [{ weights: 'g' }, 'not numeric'],
  [{ weights: 'w*' }, 'more than one column'],
  [{ weights: 'y' }, 'both the response and the weights'],
  [{ ignore: 'y' }, 'both the response and ignored'],
])('the roles %j are refused', (roles, message) => {
  expect(() => predictorsOf({ g: [...'aabbcc'], w1: y, w2: y }, roles)).toThrow(message)
})
