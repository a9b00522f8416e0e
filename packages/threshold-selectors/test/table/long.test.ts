import { toDataset } from '@vs/core'
import { range } from '@vs/core/numeric'
import { Workspace } from '@vs/kernels'
import { expect, test } from 'vitest'
import { HeldTerms } from '../../src/table/fit/algebra'
import { FIRST_HINGE, RAW, RAW_SQUARED } from '../../src/table/fit/factors'
import { Panels } from '../../src/table/fit/panels'
import { Terms } from '../../src/table/fit/terms'
import { toProblem } from '../../src/table/problem/problem'
import { Screen } from '../../src/table/screen/screen'
import { records } from './helpers'

// An odd number of rows, so that the last panel is short and padded.
const ROWS = 40_001
const table = records(ROWS, 3, ({ x1, x2 }, random) => ({ y: x1 * x2 + random.normal() }))
const problem = toProblem(toDataset(table, { response: 'y' }))
const screen = Screen.of(problem.table)
const { values: y } = problem.responses[0]

test('terms that are worked out in panels give what whole ones give', () => {
  const products = [[], [RAW], [2, RAW_SQUARED], [0, 1, FIRST_HINGE]].map((indices) =>
    indices.map((index, column) => ({ column, index })),
  )
  const [inPanels, whole] = [false, true].map((isHeld) => {
    const terms = new Terms(problem.predictors, screen.bases, 1, (size) => new Workspace(size))
    expect(terms.algebra).toBeInstanceOf(Panels)
    const algebra = isHeld ? new HeldTerms(terms) : terms.algebra
    const x = products.map((each) => algebra.evaluate(terms.termOf(each)))
    const rest = terms.space.copy(y)
    algebra.foresee?.(x.slice(0, 2), x.slice(2))
    algebra.subtract(x, [[1, -2, 3, 4]], [rest])
    return [
      ...algebra.correlate(x, [rest])[0],
      ...x.flatMap((a) => x.map((b) => algebra.inner(a, b))),
    ]
  })
  for (const [k, value] of whole.entries()) expect(inPanels[k]).toBeCloseTo(value, 4)
})

test.each([1, 3])('the screen sums its panels, taking one in %i', (thinning) => {
  const { algebra, bases } = screen
  const lefts = algebra.products([algebra.copy(y)], screen.functions(0, 1, 2))
  const { sums, rows } = algebra.cross(lefts, screen.functions(1, 1, 2), thinning)
  const taken = range(ROWS).filter((row) => Math.floor(row / algebra.panel) % thinning === 0)
  const at = (column, row) => bases[column].functions[0][bases[column].cells[row]]
  const exact = taken.reduce((sum, row) => sum + y[row] * at(0, row) * at(1, row), 0)
  expect(rows).toBe(taken.length)
  expect(sums.values[0] / exact).toBeCloseTo(1, 2)
})
