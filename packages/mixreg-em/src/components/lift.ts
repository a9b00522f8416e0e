import { createSpec, InputError } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { Component, ComponentModel, Regression, Structure } from '../em/component'
import { fitRegressions } from '../em/regressions'

/** The step of the finite differences in η, in units of the response's spread. */
const STEP = 1e-5

/** One response in one group, in the user's units. */
export interface GroupRows {
  readonly y: Float64Array
  /** Each row's weight times its chance of being in the group. */
  readonly weights: Float64Array
  /** The last M-step's η and shape. The first has none. */
  readonly previous?: { readonly eta: Float64Array; readonly shape: readonly number[] }
  /** Weighted least squares of a target, y by default, on the group's variables. The last call's is the group's η. */
  regress(weights: ArrayLike<number>, target?: ArrayLike<number>): Float64Array
}

/** The law of one response in one group. Several responses are independent, given the group. */
export interface GroupModel {
  /** Its name among the plugin's `components`. */
  readonly name: string
  /** How many numbers a shape has. */
  readonly dimension: number
  /** Calls `regress`, and returns the shape. Together they must do at least as well as `previous`. */
  fit(rows: GroupRows): readonly number[]
  logDensity(y: number, eta: number, shape: readonly number[]): number
  /** η by default. */
  mean?(eta: number, shape: readonly number[]): number
  /** P(Y ≤ y). Predictive intervals need it. */
  cdf?(y: number, eta: number, shape: readonly number[]): number
}

interface Lifted extends Component {
  readonly shapes: readonly (readonly number[])[]
}

function fitResponse(
  law: GroupModel,
  frame: Frame,
  structure: Structure,
  weights: Vector,
  m: number,
  previous?: Lifted,
) {
  const { values: y } = frame.study.responses[m]
  const etaOf = (regression: Regression) => frame.combine(regression, frame.vector()).slice()
  let fitted: Regression | undefined
  const regress = (own: ArrayLike<number>, values: ArrayLike<number> = y) =>
    frame.scoped(() => {
      const [given, target] = [frame.vector(), frame.vector()]
      given.set(own)
      target.set(values)
      const problem = { responses: [m], target: () => target, weights: [given], previous: [] }
      fitted = fitRegressions(frame, structure, problem).regressions[0][0]
      return etaOf(fitted)
    })
  const last = previous && { eta: etaOf(previous.regressions[m]), shape: previous.shapes[m] }
  const shape = [...law.fit({ y, weights: weights.slice(), previous: last, regress })]
  if (!fitted)
    throw new InputError(`The component "${law.name}" must call regress when it fits a group.`)
  return { regression: fitted, shape }
}

/** A ComponentModel from the fit of one group. Its derivatives are finite differences of its density. */
export function componentOf(law: GroupModel): ComponentModel {
  const { logDensity, mean = (eta) => eta, cdf } = law
  const model: ComponentModel<null, Lifted> = {
    spec: createSpec(law.name),
    start: () => null,
    fit: (frame, structure, { memberships, sizes }, previous) =>
      sizes.map((_, k) => {
        const fits = structure.support.map((_, m) =>
          frame.scoped(() =>
            fitResponse(law, frame, structure, memberships.column(k), m, previous[k]),
          ),
        )
        return {
          regressions: fits.map((fit) => fit.regression),
          shapes: fits.map((fit) => fit.shape),
        }
      }),
    logDensity(frame, { regressions, shapes }, out) {
      const eta = frame.vector()
      for (const [m, { values }] of frame.study.responses.entries()) {
        frame.combine(regressions[m], eta)
        for (let row = 0; row < out.length; row++)
          out[row] += logDensity(values[row], eta[row], shapes[m])
      }
      return 0
    },
    dimension: (_, { groups, support }) => groups * support.length * law.dimension,
    residuals:
      (frame, { regressions, shapes }, weights) =>
      (m) => {
        const { values, scale } = frame.study.responses[m]
        const score = frame.combine(regressions[m], frame.vector())
        let information = 0
        for (let row = 0; row < score.length; row++) {
          const [above, below] = [1, -1].map((side) =>
            logDensity(values[row], score[row] + side * STEP * scale, shapes[m]),
          )
          const slope = (above - below) / (2 * STEP * scale) || 0
          information += weights[row] * slope * slope
          score[row] = weights[row] * slope
        }
        const precision = information / frame.total(weights) || 1
        for (let row = 0; row < score.length; row++) score[row] /= precision
        return { score, curvature: weights, precision, regression: regressions[m] }
      },
    describe: () => law.name,
    save: (_, { shapes }, __, order) => ({ fields: { shapes: order.map((m) => shapes[m]) } }),
    predict: ({ shapes = [] }, etas, { rowCount }) => ({
      means: etas.map((eta, m) => eta.map((each) => mean(each, shapes[m]))),
      cdf: cdf && ((m, row, y) => cdf(y, etas[m][row], shapes[m])),
      logDensity: (y) =>
        new Float64Array(rowCount).map((_, row) =>
          range(y.length).reduce(
            (total, m) =>
              total +
              (Number.isNaN(y[m][row]) ? 0 : logDensity(y[m][row], etas[m][row], shapes[m])),
            0,
          ),
        ),
    }),
  }
  return model
}
