import { expect, test } from 'vitest'
import {
  basisFunction,
  belongsTo,
  exampleSignal,
  formatIndex,
  fourierSeries,
  indexSet,
  profileOf,
  signalShapes,
  synthesize,
  toMultiIndex,
} from '../src'

const { PI, SQRT2, cos, exp, sin } = Math
const byIndex = (signal) =>
  Object.fromEntries(signal.map(({ index, value }) => [formatIndex(toMultiIndex(index)), value]))

test('the three ways to write an index agree', () => {
  const sorted = { variables: [2, 4], frequencies: [1, -3] }
  for (const form of [
    [0, 1, 0, -3],
    { 4: -3, 2: 1, 9: 0 },
    { variables: [4, 2], frequencies: [-3, 1] },
  ]) {
    expect(toMultiIndex(form)).toEqual(sorted)
  }
})

test('the basis is orthonormal', () => {
  const grid = Array.from({ length: 64 }, (_, i) => [(i % 8) / 8, Math.floor(i / 8) / 8])
  const waves = [...indexSet(2, 2, 17)].map((index) => grid.map(basisFunction(index)))
  waves.forEach((a, i) => {
    waves.forEach((b, j) => {
      expect(a.reduce((sum, value, at) => sum + (value * b[at]) / 64, 0)).toBeCloseTo(
        Number(i === j),
        12,
      )
    })
  })
})

test('a negative index keeps its sign inside the sine', () => {
  expect(basisFunction([-1])([0.25])).toBeCloseTo(-SQRT2, 14)
})

test('the series of a trigonometric polynomial is its coefficients, in any order of arguments', () => {
  const signal = [
    { index: {}, value: 5 },
    { index: { 2: 1 }, value: 0.5 },
    { index: { 2: -2, 5: 1 }, value: -1.5 },
    { index: { 2: 1, 5: -3 }, value: 0.25 },
  ]
  const f = synthesize(signal)
  const series = fourierSeries((x5, x2) => f([0, x2, 0, 0, x5]), { variables: [5, 2] })
  const close = Object.entries(byIndex(signal)).map(([key, value]) => [
    key,
    expect.closeTo(value, 12),
  ])
  expect(byIndex(series.signal)).toEqual(Object.fromEntries(close))
  expect(series.warnings).toEqual([])
})

test('L and Q agree with their integrals, and an unused argument is not relevant', () => {
  // exp(cos) has the variance I₀(2) − I₀(1)².
  const { signal } = fourierSeries((t, _unused) => 1e6 + exp(cos(2 * PI * t)))
  const curvature = (x) => (sin(x) ** 2 - cos(x)) * exp(cos(x))
  const roughness = Array.from({ length: 99 }, (_, i) => curvature((2 * PI * i) / 99) ** 2 / 99)
  expect(profileOf(signal)).toMatchObject({
    relevant: 1,
    kappa: expect.closeTo(2.279585302336067 - 1.2660658777520084 ** 2, 8),
    smoothness: expect.closeTo(
      roughness.reduce((a, b) => a + b),
      8,
    ),
  })
})

test('a function that is not periodic gets a warning', () => {
  expect(fourierSeries((t) => t).warnings[0].code).toBe('series-truncated')
})

test.each(signalShapes)('the %s signal is in its class, with no energy to spare', (shape) => {
  const functionClass = { relevant: 3, kappa: 0.3, smoothness: 2.1 }
  const signal = exampleSignal(shape, functionClass)
  expect(belongsTo(signal, functionClass)).toBe(true)
  expect(belongsTo(signal, { ...functionClass, kappa: 0.301 })).toBe(false)
  expect(belongsTo(signal, { ...functionClass, relevant: 2 })).toBe(false)
})

test('a rough function is outside a smooth class', () => {
  expect(belongsTo([{ index: [2], value: 1 }], { relevant: 1, kappa: 1, smoothness: 15 })).toBe(
    false,
  )
})

test('bad functions and signals are refused by name', () => {
  expect(() => fourierSeries((t) => Math.log(t - 0.5))).toThrow(/f\(0\.00.*NaN/)
  expect(() => fourierSeries((t) => t, { points: 8, maxFrequency: 4 })).toThrow(/maxFrequency/)
  expect(() => profileOf([{ index: { 1: 0.5 }, value: 1 }])).toThrow(/signal\[0\].index/)
  expect(() =>
    profileOf([
      { index: [1], value: 1 },
      { index: { 1: 1 }, value: 2 },
    ]),
  ).toThrow(/twice/)
})
