import { toColumn } from '@vs/core/columns'
import { CELLS, MISSING } from '@vs/kernels'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { basesOf } from '../../src/table/problem/basis'
import { codeColumns } from '../../src/table/problem/cells'
import { FAR, FINE, NEAR, SINGLES } from '../../src/table/screen/kinds'

const codeColumn = (column) => codeColumns([column], column.values.length)[0]
const rankCells = (values) => codeColumn({ name: 'x', values }).cells

const value = fc.oneof(
  fc.double({ noDefaultInfinity: true }),
  fc.integer({ min: -3, max: 3 }),
  fc.constant(Number.NaN),
)
const columnOf = (each) => fc.array(each, { minLength: 1, maxLength: 400, size: 'max' })
const settings = { seed: 1, numRuns: 60 }

test('a cell is the slice of the ranks that holds the mid-rank', () => {
  const property = (values) => {
    const observed = values.filter((each) => !Number.isNaN(each))
    const cells = rankCells(Float64Array.from(values))
    values.forEach((own, row) => {
      expect(cells[row] === MISSING).toBe(Number.isNaN(own))
      if (Number.isNaN(own)) return
      const rank = observed.reduce((sum, other) => sum + (other < own) + (other === own) / 2, 0)
      expect(Math.abs((CELLS * rank) / observed.length - cells[row] - 0.5)).toBeLessThan(0.500001)
    })
  }
  fc.assert(fc.property(columnOf(value), property), settings)
  fc.assert(fc.property(columnOf(fc.integer({ min: 0, max: 900 })), property), settings)
})

test('changing the sign of a column mirrors its cells exactly', () => {
  const values = Float64Array.from({ length: 2 * CELLS }, (_, row) => (row + 1) >> 1)
  const mirrored = rankCells(values.map((each) => -each)).map((cell) => CELLS - 1 - cell)
  expect(mirrored).toEqual(rankCells(values))
})

test('the functions of any column are orthonormal on the sample, with mean 0', () => {
  const text = fc.constantFrom('a', 'b', 'c', 'd', null)
  const property = (cells) => {
    const [{ functions, counts }] = basesOf([codeColumn(toColumn('x', cells))])
    const all = [new Float32Array(CELLS + 1).fill(1), ...functions]
    const mean = (a, b) =>
      counts.reduce((sum, count, k) => sum + count * a[k] * b[k], 0) / cells.length
    const errors = all.flatMap((a) => all.map((b) => Math.abs(mean(a, b) - Number(a === b))))
    expect(Math.max(...errors)).toBeLessThan(1e-3)
  }
  fc.assert(fc.property(fc.oneof(columnOf(value), columnOf(text)), property), settings)
})

test('rare levels share one contrast', () => {
  const cells = [...'aaaaaabbbbbcdde']
  const [{ functions, counts }] = basesOf([codeColumn(toColumn('x', cells))])
  expect([...counts.slice(0, 4)]).toEqual([6, 5, 4, 0])
  expect(functions).toHaveLength(2)
})

test('the shares of α add up to no more than 1', () => {
  const kinds = [...SINGLES, ...NEAR, ...FINE, ...FAR].flatMap((family) => family.kinds)
  expect(kinds.reduce((sum, { share }) => sum + share, 0)).toBeLessThanOrEqual(1)
})
