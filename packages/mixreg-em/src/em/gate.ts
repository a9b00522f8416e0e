import { inner, range, sum } from '@vs/core/numeric'
import { divideByOnePlus, type Matrix, multiply, normalise } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { Study } from '../data/study'
import { columnsOf, ONES } from '../data/variables'
import { addScaled, carriedOver, zeros } from '../numbers'
import type { Combination, Posterior } from './component'
import { choleskyOf, type Square, squareOf } from './square'
import { onUnits } from './subjects'

const STEP_SHARES = [1, 0.25, 0.05]
/** Keeps Newton's step finite where the gate's columns separate the groups. */
const DAMPING = 1e-6
/** A prior on a chosen gate's standardised slopes: a log-odds has a standard deviation of about 6. */
const RIDGE = 0.05

const ridgeOf = ({ parts }: Study) => (parts.includes('gate') ? RIDGE : 0)

export const isConstant = (gates: readonly Combination[]) => gates[0].columns.length === 1

/** Writes π(x) times each row's weight, and returns the weighted sum of the logits' log-sum-exps. */
export function writeChances(frame: Frame, gates: readonly Combination[], out: Matrix): number {
  for (const [k, gate] of gates.entries()) frame.combine(gate, out.column(k))
  frame.buffers.offsets.fill(0)
  return normalise(frame.space, out, gates.length, frame.buffers)
}

/** Each group's slopes about their mean over the groups, so that no group is special to the prior. */
function centredSlopes(all: readonly (readonly number[])[]): number[][] {
  const mean = zeros(all[0].length)
  for (const each of all) addScaled(1 / all.length, each, mean)
  return all.map((each) => each.map((value, j) => (j === 0 ? 0 : value - mean[j])))
}

export function gatePenalty(study: Study, gates: readonly Combination[]): number {
  if (isConstant(gates)) return 0
  const slopes = centredSlopes(gates.map(({ coefficients }) => coefficients))
  return (ridgeOf(study) / 2) * sum(slopes.map((each) => inner(each, each)))
}

/** The information on the logits of all groups but the first, given `writeChances`. */
export function logitInformation(
  frame: Frame,
  columns: readonly number[],
  chances: Matrix,
): Square {
  const [groups, width, terms] = [chances.columns, columns.length, frame.terms(columns)]
  const [plain, products] = [frame.vector(), frame.vector()]
  const blocks = range(groups).map(() => range(groups).map(() => zeros(width * width)))
  const excess = frame.derived('weights − 1', (out) =>
    out.set(frame.weights.map((weight) => weight - 1)),
  )
  for (let k = 1; k < groups; k++) {
    divideByOnePlus(frame.space, chances.column(k), 1, excess, plain)
    for (let l = 0; l < k; l++) {
      multiply(frame.space, plain, chances.column(l), products)
      const block = frame.columns.products(products, terms).subarray(0, width * width)
      addScaled(-1, block, blocks[k][l])
      addScaled(1, block, blocks[k][k])
      addScaled(1, block, blocks[l][l])
    }
  }
  const ridge = ridgeOf(frame.study)
  return squareOf((groups - 1) * width, (i, j) => {
    const [k, l, a, b] = [Math.floor(i / width), Math.floor(j / width), i % width, j % width]
    const prior = a === b && a > 0 ? ridge * (Number(k === l) - 1 / groups) : 0
    return blocks[k + 1][l + 1][a * width + b] + prior + (i === j ? DAMPING : 0)
  })
}

/**
 * A criterion charges a gate's parameter ½ log n, as if every row informed it. Across a gap in the
 * predictors hardly any does, and its Occam factor under the prior is less. This is the difference.
 */
export function gateRefund(rows: Frame, gates: readonly Combination[]): number {
  if (isConstant(gates) || ridgeOf(rows.study) === 0) return 0
  return onUnits(rows, ({ frame }) => {
    const chances = frame.matrix(gates.length)
    writeChances(frame, gates, chances)
    const factor = choleskyOf(logitInformation(frame, gates[0].columns, chances))
    const savings = range(factor.size).map((j) => {
      const occam = Math.log(Math.max(factor.column(j)[j] ** 2 / (RIDGE / 2), 1))
      return Math.log(frame.study.size) - occam
    })
    return Math.max(sum(savings) / 2, 0)
  })
}

/** A multinomial logit: one Newton step, kept if it gains. */
function logitStep(
  frame: Frame,
  columns: readonly number[],
  posterior: Posterior,
  start: number[][],
) {
  const { study } = frame
  const chances = frame.matrix(start.length)
  const terms = frame.terms(columns)
  const totals = (shares: Matrix) =>
    start.map((_, k) => terms.map((term) => frame.total(shares.column(k), term)))
  const observed = totals(posterior.memberships)
  const gatesOf = (all: number[][]) => all.map((coefficients) => ({ columns, coefficients }))
  const objective = (all: number[][]) =>
    sum(all.map((each, k) => inner(each, observed[k]))) -
    writeChances(frame, gatesOf(all), chances) -
    gatePenalty(study, gatesOf(all))

  const before = objective(start)
  const [expected, slopes] = [totals(chances), centredSlopes(start)]
  const gradient = observed.flatMap((row, k) =>
    k === 0 ? [] : row.map((value, j) => value - expected[k][j] - ridgeOf(study) * slopes[k][j]),
  )
  const step = choleskyOf(logitInformation(frame, columns, chances)).solve(gradient)
  for (const share of STEP_SHARES) {
    const moved = start.map((coefficients) => [...coefficients])
    for (let k = 1; k < moved.length; k++) {
      addScaled(share, step.slice((k - 1) * columns.length, k * columns.length), moved[k])
    }
    if (objective(moved) >= before) return gatesOf(moved)
  }
  return gatesOf(start)
}

/** The gate's M-step. A gate that has changed takes a few steps, lest EM forget the groups meanwhile. */
export function fitGate(
  frame: Frame,
  variables: readonly number[],
  posterior: Posterior,
  previous: readonly Combination[],
): Combination[] {
  const { sizes } = posterior
  const total = sum(sizes)
  let gates: Combination[] = sizes.map((size) => ({
    columns: [ONES],
    coefficients: [Math.log(size / total)],
  }))
  if (variables.length === 0 || sizes.length === 1) return gates
  const columns = columnsOf(frame.study, variables, true)
  const hasStart =
    previous.length === sizes.length && previous[0].columns.every((each) => columns.includes(each))
  if (hasStart) gates = [...previous]
  for (
    let steps = hasStart ? (previous[0].columns.length < columns.length ? 2 : 1) : 4;
    steps > 0;
    steps--
  ) {
    const start = gates.map((gate) => carriedOver(columns, gate))
    gates = frame.scoped(() => logitStep(frame, columns, posterior, start))
  }
  return gates
}
