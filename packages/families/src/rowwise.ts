import { createSpec, type Family, type Observations, type Shape } from '@vs/core'
import { meanOf } from '@vs/core/numeric'
import { checkNumeric, checkRows } from './checks'

type OfRow = (y: number, eta: number, shape: Shape, trials: number) => number

/** A likelihood with one η for each row, given one row at a time. */
export interface RowFunctions extends Pick<Family, 'cdf' | 'fitShape' | 'isDiscrete'> {
  /** Its key in the module's `families`. */
  readonly name: string
  readonly options?: object
  readonly logDensity: OfRow
  /** The log density's derivative in η. */
  readonly score: OfRow
  /** Minus its second derivative, or the expectation of that. */
  readonly curvature: OfRow
  mean(eta: number, shape: Shape): number
  /** The η that gives a mean. */
  link(mean: number): number
  /** Where the shape starts. Without `fitShape` it must be positive, and is fitted numerically. */
  readonly shape?: Shape
  /** What is wrong with a response, if anything, such as "a waiting time must be positive". */
  faultOf?(y: number): string | false | undefined
}

/** Raises `objective` by Newton's steps in the logarithm of each parameter, from differences. */
function climb(objective: (shape: Shape) => number, start: Shape): Shape {
  const WIDTH = 1e-4
  let shape = start
  let value = objective(shape)
  for (let sweep = 0, before = -Infinity; sweep < 50 && value - before > 1e-9; sweep++) {
    before = value
    for (let j = 0; j < shape.length; j++) {
      const moved = (step: number) => shape.with(j, shape[j] * Math.exp(step))
      const [down, up] = [objective(moved(-WIDTH)), objective(moved(WIDTH))]
      const slope = (up - down) / (2 * WIDTH)
      const bend = Math.max((2 * value - up - down) / WIDTH ** 2, Math.abs(slope) / 2)
      for (let step = slope / bend; Math.abs(step) > 1e-9; step /= 2) {
        const next = objective(moved(step))
        if (!(next > value)) continue
        shape = moved(step)
        value = next
        break
      }
    }
  }
  return shape
}

/** A whole Family from the functions of one row. */
export function rowwiseFamily(row: RowFunctions): Family {
  const expand: Family['expand'] = ({ y, weights, trials }, eta, shape, out) => {
    let total = 0
    for (let i = 0; i < y.length; i++) {
      const [w, m] = [weights?.[i] ?? 1, trials?.[i] ?? 1]
      total += w && w * row.logDensity(y[i], eta[i], shape, m)
      if (!out) continue
      out.score[i] = w && w * row.score(y[i], eta[i], shape, m)
      out.curvature[i] = w && w * Math.max(0, row.curvature(y[i], eta[i], shape, m))
    }
    return total
  }
  const fitShape =
    row.fitShape ??
    ((observations: Observations, eta: Float64Array, start: Shape) =>
      climb((shape) => expand(observations, eta, shape), start))
  return {
    spec: createSpec(row.name, row.options),
    isDiscrete: row.isDiscrete,
    check(observations) {
      checkNumeric(observations, row.name)
      checkRows(observations, (y) => row.faultOf?.(y))
    },
    start(observations) {
      const { y, weights, trials } = observations
      const mean = meanOf(y, weights) / (trials ? meanOf(trials, weights) : 1)
      const eta = new Float64Array(y.length).fill(row.link(mean))
      return {
        intercepts: [eta[0]],
        shape: row.shape ? fitShape(observations, eta, row.shape) : [],
      }
    },
    expand,
    ...(row.shape && { fitShape }),
    logDensity({ y, trials }, eta, shape, out) {
      for (let i = 0; i < y.length; i++) {
        out[i] = row.logDensity(y[i], eta[i], shape, trials?.[i] ?? 1)
      }
    },
    mean: (eta, shape) => eta.map((each) => row.mean(each, shape)),
    cdf: row.cdf,
  }
}
