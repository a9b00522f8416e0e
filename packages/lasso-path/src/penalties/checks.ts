import type { Check } from '@vs/core/conformance'
import { range } from '@vs/core/numeric'
import { lassoPath } from '../path/path'
import { toPenalty } from './catalog'
import type { Penalty } from './penalty'

const LEVELS = [0.05, 1, 7]
/** In levels. They avoid round numbers, where a penalty is likely to have its corners. */
const LENGTHS = [0.013, 0.37, 0.93, 1.41, 2.63, 3.31, 5.9, 41]
const STEPS = [0.1, 0.9, 4.3]
const GRID = 2000

function demand(holds: boolean, fault: string): void {
  if (!holds) throw new Error(fault)
}

const isClose = (a: number, b: number) =>
  Math.abs(a - b) <= 1e-4 * (Math.abs(a) + Math.abs(b)) + 1e-7

/** The least of f on a fine grid from 0 to `end`. */
const leastOn = (end: number, f: (t: number) => number) =>
  Math.min(...range(GRID + 1).map((i) => f((end * i) / GRID)))

/** The rules that a Penalty keeps, as named checks for any test runner. */
export function penaltyChecks(penalty: Penalty): Check[] {
  const check = (
    id: string,
    name: string,
    run: (length: number, level: number, where: string) => void,
  ): Check => ({
    id,
    name,
    async run() {
      toPenalty(penalty)
      for (const level of LEVELS) {
        for (const each of LENGTHS)
          run(each * level, level, `At length ${each * level} and level ${level}`)
      }
    },
  })
  const derivative = (f: (t: number) => number, t: number) =>
    (f(t * (1 + 1e-5)) - f(t * (1 - 1e-5))) / (2e-5 * t)
  return [
    check('value', 'rises from 0, and no faster than its steepest slope', (t, level, where) => {
      demand(penalty.value(0, level) === 0, `At level ${level}, the value at 0 is not 0.`)
      const slope = penalty.slope(t, level)
      demand(slope >= 0 && slope <= penalty.steepest, `${where}, the slope is ${slope}.`)
    }),
    check('derivatives', 'has the slope and the curvature of its values', (t, level, where) => {
      const slope = derivative((s) => penalty.value(s, level), t)
      const curvature = derivative((s) => penalty.slope(s, level), t)
      demand(isClose(slope, penalty.slope(t, level)), `${where}, the slope should be ${slope}.`)
      demand(
        isClose(curvature, penalty.curvature(t, level)),
        `${where}, the curvature should be ${curvature}.`,
      )
    }),
    check('shrink', 'shrinks to the minimiser of the proximal problem', (t, level, where) => {
      for (const step of STEPS.map((each) => each * level)) {
        const cost = (s: number) => (s - t) ** 2 / 2 + step * penalty.value(s, level)
        const shrunk = penalty.shrink(t, step, level)
        const isLeast = shrunk >= 0 && cost(shrunk) <= (1 + 1e-9) * leastOn(t, cost)
        demand(isLeast, `${where}, ${shrunk} is not the minimiser for the step ${step}.`)
      }
    }),
    check(
      'conjugate',
      'has the conjugate of a convex function, if it has one',
      (t, level, where) => {
        if (!penalty.conjugate) return
        demand(
          penalty.curvature(t, level) >= 0,
          `${where}, it is concave, and so must have no conjugate.`,
        )
        const slope = penalty.slope(t, level)
        const tangent = slope * t - penalty.value(t, level)
        demand(
          isClose(penalty.conjugate(slope, level), tangent),
          `${where}, the conjugate of the slope should be ${tangent}.`,
        )
      },
    ),
    {
      id: 'path',
      name: 'lets a path converge',
      async run() {
        const column = (j: number) =>
          range(40).map((row) => Math.sin((j + 1) * row * row) + Math.cos(row))
        const x = Object.fromEntries(range(8).map((j) => [`x${j}`, column(j)]))
        const y = column(9).map((noise, row) => 2 * x.x0[row] - x.x1[row] + noise)
        const [warning] = lassoPath({ x, y }, { penalty, lambdaCount: 20 }).warnings
        demand(!warning, warning?.message)
      },
    },
  ]
}
