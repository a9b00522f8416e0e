import { denseCoefficients, entryOrder, lassoPath, standardizedEffects } from '@vs/lasso-path'
import { describe, expect, test } from 'vitest'
import { closeTo, denseFit, linearTable, residualsOf, violation } from './helpers'

const { x, y, random } = linearTable(1, 50, 6, 0.3)
const effectsOf = (path) =>
  path.steps.map((step) => Object.fromEntries(standardizedEffects(path, step)))
const approximately = (effects) =>
  effects.map((each) =>
    Object.fromEntries(
      Object.entries(each).map(([name, value]) => [name, expect.closeTo(value, 5)]),
    ),
  )
const messages = ({ warnings }) => warnings.map(({ message }) => message)

test('on orthogonal columns it soft-thresholds', () => {
  const data = { x: { a: [1, 1, -1, -1], b: [2, -2, 2, -2] }, y: [9, 7, 3, 1] }
  const path = lassoPath(data, { lambdas: [0.5, 2, 4] })
  expect(path.steps.map((step) => denseCoefficients(path, step))).toEqual(
    [
      [2.5, 0.25],
      [1, 0],
      [0, 0],
    ].map((b) => closeTo(b, 10)),
  )
  expect(path.steps.map(({ intercepts }) => intercepts[0])).toEqual(closeTo([5, 5, 5], 10))
  expect(entryOrder(path)).toEqual([
    { name: 'a', lambda: 2 },
    { name: 'b', lambda: 0.5 },
  ])
})

test('lambda 0 is least squares, and interpolates a wide table', () => {
  const path = lassoPath({ x, y }, { lambdas: [0] })
  expect(
    violation({ x: Object.values(x), y: [y], lambda: 0 }, denseFit(path, path.steps[0])),
  ).toBeLessThan(1e-12)
  const wide = linearTable(2, 15, 200)
  const exact = lassoPath(wide, { lambdas: [0] })
  const [residuals] = residualsOf(Object.values(wide.x), [wide.y], denseFit(exact, exact.steps[0]))
  expect(Math.hypot(...residuals)).toBeLessThan(1e-9)
  expect(exact.warnings).toEqual([])
})

test.each([6, 200])(
  'the grid starts where the first of %i columns is about to enter',
  (columns) => {
    const data = linearTable(3, 50, columns)
    const { steps, end } = lassoPath(data)
    const [first] = steps
    expect([steps.length, first.variables, end]).toEqual([100, 0, 'last-lambda'])
    expect(steps[99].lambda / first.lambda).toBeCloseTo(columns > 50 ? 1e-2 : 1e-4, 12)
    expect(lassoPath(data, { lambdas: [first.lambda * 0.999] }).steps[0].variables).toBe(1)
  },
)

test('the cap ends the path before it is passed', () => {
  const full = lassoPath({ x, y })
  const capped = lassoPath({ x, y }, { maxVariables: 2 })
  expect(capped.end).toBe('max-variables')
  expect(capped.steps).toHaveLength(full.steps.findIndex(({ variables }) => variables > 2))
})

test('a whole weight is so many copies of a row, and 0 is none', () => {
  const weights = y.map((_, i) => i % 3)
  const repeat = (column) => column.flatMap((value, i) => Array(weights[i]).fill(value))
  const copies = {
    x: Object.fromEntries(Object.entries(x).map(([name, column]) => [name, repeat(column)])),
    y: repeat(y),
  }
  expect(effectsOf(lassoPath({ x, y, weights }))).toEqual(
    approximately(effectsOf(lassoPath(copies))),
  )
})

test.each([{}, { alpha: 0.5 }, { adaptive: 1 }])(
  'units, offsets and column order change nothing: %o',
  (given) => {
    const options = { ...given, tolerance: 1e-13 }
    const moved = Object.entries(x).map(([name, column], j) => [
      name,
      column.map((value) => (value + 1e5) * 1e4 ** (j - 3)),
    ])
    const other = {
      x: Object.fromEntries(moved.reverse()),
      y: y.map((value) => 1e-8 * (value + 1e6)),
    }
    expect(effectsOf(lassoPath(other, options))).toEqual(
      approximately(effectsOf(lassoPath({ x, y }, options))),
    )
  },
)

describe('a categorical predictor', () => {
  const codes = y.map(() => Math.floor(4 * random.uniform() ** 2))
  const response = y.map((value, i) => value + [0, 2, -1, 0][codes[i]])
  const withLevels = (levels, options = {}) =>
    lassoPath(
      { x: { ...x, kind: codes.map((code) => levels[code]) }, y: response },
      { tolerance: 1e-13, ...options },
    )

  test('enters whole, whatever its levels are called', () => {
    const path = withLevels('abcd')
    const counts = path.steps.map(
      ({ active }) => active.filter((term) => path.terms[term].level).length,
    )
    expect(new Set(counts)).toEqual(new Set([0, 4]))
    expect(effectsOf(withLevels('zbya'))).toEqual(approximately(effectsOf(path)))
  })

  test('gives the least-squares fit of its indicators at lambda 0', () => {
    const indicators = Object.fromEntries(
      [1, 2, 3].map((level) => [`is${level}`, codes.map((code) => Number(code === level))]),
    )
    const [expected] = lassoPath(
      { x: { ...x, ...indicators }, y: response },
      { lambdas: [0] },
    ).steps
    const path = withLevels('abcd', { lambdas: [0] })
    expect(path.steps[0].explained).toBeCloseTo(expected.explained, 10)
    expect(path.warnings).toEqual([])
  })

  test('with two levels is a column of 0 and 1', () => {
    const numeric = lassoPath({ x: { ...x, kind: codes.map((code) => code % 2) }, y: response })
    expect(effectsOf(withLevels('abab'))).toEqual(approximately(effectsOf(numeric)))
  })
})

describe('redundant columns', () => {
  const extra = {
    flat: y.map(() => 0.1),
    word: y.map(() => 'same'),
    z: x.x1.map((value) => 7 - 3 * value),
  }

  test('are set aside by name, and leave the path as it was', () => {
    const path = lassoPath({ x: { ...extra, ...x }, y })
    expect(messages(path)).toEqual([
      'Set aside as constant: flat, word.',
      'Set aside as copies: z (same as x1).',
    ])
    expect(effectsOf(path)).toEqual(approximately(effectsOf(lassoPath({ x, y }))))
  })

  test('share the effect under the elastic net, whose optimum needs both', () => {
    const path = lassoPath(
      { x: { ...x, z: extra.z }, y },
      { alpha: 0.5, lambdas: [0.1], tolerance: 1e-13 },
    )
    const [{ x1, z }] = effectsOf(path)
    expect(z).toBeCloseTo(-x1, 5)
    expect(messages(path)).toEqual(['Copies of one another, all kept: x1 = z.'])
  })

  test('leave the mean when there is nothing else', () => {
    const { steps, end } = lassoPath({ x: { flat: [1, 1, 1] }, y: [1, 2, 6] })
    expect(end).toBe('nothing-to-enter')
    expect(steps).toMatchObject([{ lambda: 0, active: [], intercepts: [expect.closeTo(3)] }])
  })
})

test.each([
  [{ y: y.map(() => 3) }, {}, 'The response "y" is constant.'],
  [
    { y: y.map((value) => (value > 0 ? 'a' : 'b')) },
    { family: 'gaussian' },
    'The response "y" is not numeric.',
  ],
  [{ weights: y.map((_, i) => (i === 4 ? -1 : 1)) }, {}, 'weight of row 5 is -1'],
  [{ weights: y.map(() => 0) }, {}, 'Every row has a weight of 0.'],
  [{ x: { ...x, x2: x.x2.with(6, Number.NaN) } }, {}, 'Column "x2" has no value in row 7.'],
  [{ x: { ...x, x2: x.x2.with(6, Number.NaN) }, weights: y.map((_, i) => i) }, {}, 'in row 7.'],
  [{ x: { ...x, x2: x.x2.with(0, Infinity) } }, {}, 'Column "x2" holds Infinity in row 1.'],
  [{ x: { ...x, x2: x.x2.map((value) => value * 1e200) } }, {}, '"x2" is too large or too small'],
  [{}, { lambdas: [1, -1] }, 'Each of lambdas must be a number, at least 0'],
  [{}, { lambdas: null }, 'lambdas must be a list'],
  [{}, { lambda: 1 }, 'Did you mean "lambdas"?'],
  [{}, { groups: [['x1', 'x9']] }, 'groups: there is no predictor "x9"'],
  [{}, { groups: [['x1'], ['x1']] }, '"x1" is listed twice'],
  [{}, { penaltyFactors: [1, 2] }, 'has 2 entries for 6 predictors'],
])('bad input is refused by name: case %#', (change, options, message) => {
  expect(() => lassoPath({ x, y, ...change }, options)).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
  )
})

test("by default, one response's units do not change the path that it shares with another", () => {
  const x = { a: [1, 2, 3, 4, 5, 7], b: [2, 1, 0, 3, 1, 1], c: [0, 1, 1, 0, 2, 1] }
  const y = { u: [1, 2, 2, 5, 5, 8], v: [4, 1, 0, 7, 2, 1] }
  const entered = (responses) =>
    lassoPath({ x, y: responses }).steps.map(({ active }) => active.toSorted())
  expect(entered({ ...y, v: y.v.map((value) => 1e6 * value) })).toEqual(entered(y))
})
