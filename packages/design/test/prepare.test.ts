import { createRandom, datasetOf, takeRows } from '@vs/core'
import { range } from '@vs/core/numeric'
import { describe, expect, test } from 'vitest'
import { prepare } from '../src'

const draws = (seed, count, draw) => {
  const random = createRandom(seed, 'prepare', String(draw))
  return range(count).map((row) => draw(random, row))
}
const normals = (seed, count = 400) => draws(seed, count, (random) => random.normal())
const codesOf = ({ data }) => data.warnings.map(({ code }) => code)
const rate = (runs, holds) => range(runs).filter((seed) => holds(3 * seed)).length / runs

describe('missing cells', () => {
  test('cost no row, and are marked', () => {
    const x = range(30).map((j) => draws(j, 300, (r) => (r.uniform() < 0.1 ? null : r.normal())))
    const { data } = prepare({
      x: Object.fromEntries(x.map((cells, j) => [`x${j}`, cells])),
      y: normals(99, 300),
    })
    expect(data.rowCount).toBe(300)
    expect(data.predictors.every(({ values }) => values.every(Number.isFinite))).toBe(true)
    expect([...data.predictors[4].imputed]).toEqual(range(300).filter((row) => x[4][row] === null))
  })

  test('are filled with the mean given a correlated column', () => {
    const a = normals(1, 2000)
    const b = normals(2, 2000).map((noise, row) => 5 + 3 * a[row] + noise)
    const { data, sources } = prepare({
      x: { a, b: b.map((cell, row) => (row % 5 ? cell : null)) },
      y: normals(3, 2000),
    })
    const { values, imputed } = data.predictors[1]
    const errors = Array.from(imputed, (row) => (values[row] - 5 - 3 * a[row]) ** 2)
    expect(Math.sqrt(errors.reduce((sum, each) => sum + each) / errors.length)).toBeLessThan(0.2)
    expect(sources[1].imputation.deviation).toBeCloseTo(1, 0)
  })

  test('are filled alike in any order of rows, and in any units', () => {
    const a = normals(1, 3000)
    const b = normals(2, 3000).map((noise, row) => (row % 7 ? a[row] + noise : null))
    const data = datasetOf({ x: { a, b }, y: normals(3, 3000) })
    const filled = prepare(data).data.predictors[1].values
    const reversed = prepare(takeRows(data, range(3000).reverse())).data.predictors[1].values
    const rescaled = prepare({
      x: { b: b.map((cell) => cell && 1e3 * cell + 7), a: a.map((cell) => cell / 50) },
      y: normals(3, 3000),
    })
    for (const row of [0, 7, 2996]) {
      expect(reversed[2999 - row]).toBeCloseTo(filled[row], 9)
      expect(rescaled.data.predictors[0].values[row]).toBeCloseTo(1e3 * filled[row] + 7, 5)
    }
  })

  test('of text, or among ticks, are a level', () => {
    const { data } = prepare({
      x: { site: ['a', null, 'b', 'a'], ticked: [1, 1, null, null] },
      y: [1, 2, 3, 4],
    })
    expect(data.predictors.map(({ levels }) => levels)).toEqual([
      ['(missing)', 'a', 'b'],
      ['(missing)', '1'],
    ])
  })

  test('of the response cost the row, as a weight of 0 does', () => {
    const prepared = prepare({ x: { a: [1, 2, 4, 8] }, y: [1, null, 3, 4], weights: [1, 1, 1, 0] })
    expect([...prepared.rows]).toEqual([0, 2])
    expect(prepared.data.warnings[0].message).toMatch(/Left out 1 .* lack y/)
  })
})

describe('codes', () => {
  const withCodes = (cells, code, every) => cells.map((cell, row) => (row % every ? cell : code))
  test.each([
    ['−999 among measurements', withCodes(normals(1), -999, 12), [-999]],
    ['−999 in most rows', normals(1).map((cell, row) => (row % 3 ? -999 : cell)), [-999]],
    [
      '98 and 99 on a scale of 1 to 5',
      range(400).map((row) => [1, 2, 3, 4, 5, 98, 99][row % 7]),
      [99, 98],
    ],
    [
      '−999 among prices',
      withCodes(
        range(400).map((row) => 500 * row),
        -999,
        20,
      ),
      [-999],
    ],
  ])('%s is missing, and named', (_, a, codes) => {
    const { data, sources } = prepare({ x: { a }, y: normals(2) })
    expect(sources[0].codes).toEqual(codes)
    expect(data.predictors[0].values.some((value) => codes.includes(value))).toBe(false)
    expect(data.warnings[0].message).toContain(`${codes.join(' and ')} in a`)
  })

  test.each([
    ['an age of 99', range(400).map((row) => 20 + (row % 80))],
    ['a flag of 0 and 999', range(400).map((row) => (row % 4 ? 0 : 999))],
  ])('%s is a value', (_, a) => {
    expect(codesOf(prepare({ x: { a }, y: normals(2) }))).toEqual([])
  })
})

describe('wild cells', () => {
  const heights = (seed) => normals(seed).map((z) => 170 + 10 * z)
  const yOf = (a, seed) => normals(seed + 1).map((noise, row) => a[row] / 10 + noise)

  test.each([
    ['one cell 100 times too large', (cell, row) => (row === 7 ? 100 * cell : cell)],
    ['2% of the cells in other units', (cell, row) => (row % 50 ? cell : cell / 100)],
  ])('%s is found', (_, spoil) => {
    const isFound = (seed) =>
      codesOf(
        prepare({ x: { a: heights(seed).map(spoil) }, y: yOf(heights(seed), seed) }),
      ).includes('wild-cell')
    expect(rate(60, isFound)).toBeGreaterThan(0.85)
  })

  test('a mistyped response leaves its row out, and is named', () => {
    const { rows, data } = prepare({ x: { a: normals(1) }, y: heights(2).with(7, 17000) })
    expect(rows).not.toContain(7)
    expect(data.warnings[0].message).toContain('y in row 8 (17000)')
  })

  test.each([
    ['log-normal', (random) => Math.exp(2 * random.normal())],
    ['Cauchy', (random) => random.normal() / random.normal()],
    ['mostly 0', (random) => (random.uniform() < 0.03 ? Math.exp(3 + random.normal()) : 0)],
  ])('a %s column has none', (_, draw) => {
    const isFound = (seed) =>
      codesOf(prepare({ x: { a: draws(seed, 400, draw) }, y: normals(seed + 1) })).includes(
        'wild-cell',
      )
    expect(rate(400, isFound)).toBeLessThan(0.07)
  })

  test('far cells that the response follows stay, and so do rare large responses', () => {
    const a = normals(1).map((cell, row) => (row % 200 ? cell : 80 + cell))
    expect(codesOf(prepare({ x: { a }, y: a.map((cell, row) => cell + normals(2)[row]) }))).toEqual(
      [],
    )
    expect(
      codesOf(
        prepare({
          x: { a: normals(1) },
          y: normals(2).map((cell, row) => (row % 50 ? cell : cell + 100)),
        }),
      ),
    ).toEqual([])
  })
})

describe('the effective size', () => {
  const flags = (seed, count) => draws(seed, count, (random) => Number(random.uniform() < 0.03))
  const continuous = { x: { a: normals(1, 100) }, y: normals(2, 100) }
  const cells = {
    x: { a: range(40).map((row) => row % 4), b: range(40).map((row) => (row >> 2) % 5) },
    y: range(40).map((row) => Number(row >= 20)),
  }
  const counts = range(40).map((row) => 20 + ((7 * row) % 60))
  const total = counts.reduce((sum, count) => sum + count)

  test('counts every row that agrees with another by chance', () => {
    const x = Object.fromEntries(range(20).map((j) => [`x${j}`, flags(j, 2000)]))
    expect(prepare({ x, y: flags(50, 2000) }).sample.size).toBeGreaterThan(1950)
  })

  test('counts every replicate of a dose at which a rare outcome never happened', () => {
    const dose = range(1000).map((row) => (row % 50) / 3)
    const y = range(1000).map((row) => Number(row < 10))
    expect(prepare({ x: { dose }, y }).sample.size).toBe(1000)
  })

  test('does not grow when a continuous table is pasted three times', () => {
    const thrice = takeRows(
      datasetOf(continuous),
      range(300).map((row) => row % 100),
    )
    expect(prepare(thrice).sample.size).toBeCloseTo(100, 9)
  })

  test.each([
    ['continuous', continuous, range(100).map((row) => 1 + (row % 3))],
    ['discrete', cells, counts],
  ])('is the same for counts as for copies of %s rows', (_, table, weights) => {
    const copies = takeRows(
      datasetOf(table),
      weights.flatMap((count, row) => range(count).map(() => row)),
    )
    expect(prepare({ ...table, weights, weightKind: 'counts' }).sample.size).toBeCloseTo(
      prepare(copies).sample.size,
      8,
    )
  })

  test("is the total of counts, and Kish's size for sampling weights", () => {
    const sizeAs = (weightKind) => prepare({ ...cells, weights: counts, weightKind }).sample.size
    expect(sizeAs('counts')).toBeCloseTo(total, 8)
    expect(sizeAs('sampling')).toBeCloseTo(
      total ** 2 / counts.reduce((sum, count) => sum + count ** 2, 0),
      8,
    )
  })

  test.each([1, 2])(
    'is not guessed where the two readings are far apart (least count %i)',
    (least) => {
      expect(() => prepare({ ...cells, weights: counts.with(0, least) }).sample).toThrow(
        /counts of rows, or sampling weights.*--weight-kind/,
      )
    },
  )
})
