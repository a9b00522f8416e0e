import { inner, sum } from '@vs/core/numeric'
import { type Combination, normalise } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { columnsOf, ONES } from '../data/study'
import { addScaled, zeros } from '../numbers'
import type { MembershipModel } from './component'
import { choleskyOf, squareOf } from './square'

const STEP_SHARES = [1, 0.25, 0.05]
/** Keeps Newton's step finite where the groups are separated by the membership columns. */
const DAMPING = 1e-6

export const isConstant = (gates: readonly Combination[]) => gates[0].columns.length === 1

/** Fills the Frame's priors, and returns the weighted sum of the logits' log-sum-exps. */
export function writePriors(frame: Frame, gates: readonly Combination[]): number {
  for (const [k, gate] of gates.entries()) frame.columns.combine(gate, frame.priors.column(k))
  frame.buffers.offsets.fill(0)
  return normalise(frame.space, frame.priors, gates.length, frame.buffers)
}

/** Every row has the same chance π_k of group k. */
const proportions: MembershipModel = {
  fit(sizes) {
    const total = sum(sizes)
    return sizes.map((size) => ({ columns: [ONES], coefficients: [Math.log(size / total)] }))
  },
}

/** The information of the logits of all groups but the first, under the Frame's priors. */
export function logitInformation(frame: Frame, columns: readonly number[], groups: number) {
  const { priors, scaledWeights: curvatures } = frame
  const { weights } = frame.buffers
  const width = columns.length
  const blocks = Array.from({ length: groups - 1 }, (_, k) =>
    Array.from({ length: k + 1 }, (_, l) => {
      const [own, other] = [priors.column(k + 1), priors.column(l + 1)]
      for (let row = 0; row < weights.length; row++) {
        curvatures[row] = own[row] * (Number(k === l) - other[row] / weights[row])
      }
      return frame.columns.products(curvatures, columns).slice(0, width * width)
    }),
  )
  return squareOf((groups - 1) * width, (i, j) => {
    const block = blocks[Math.floor(i / width)][Math.floor(j / width)]
    return block[(i % width) * width + (j % width)] + (i === j ? DAMPING : 0)
  })
}

/** A multinomial logit on the Study's membership variables: one Newton step, kept if it gains. */
function multinomialLogit(frame: Frame): MembershipModel {
  const columns = columnsOf(frame.study, frame.study.membership, true)
  const totals = (weights: Frame['priors'], k: number) =>
    Array.from(
      frame.columns.products(weights.column(k), [ONES], columns).subarray(0, columns.length),
    )
  return {
    fit(sizes, previous) {
      const start =
        previous.length === sizes.length && !isConstant(previous)
          ? previous.map(({ coefficients }) => coefficients)
          : sizes.map((size) => [Math.log(size / sizes[0]), ...zeros(columns.length - 1)])
      const observed = sizes.map((_, k) => totals(frame.memberships, k))
      const gatesOf = (all: (readonly number[])[]) =>
        all.map((coefficients) => ({ columns, coefficients }))
      const objective = (all: (readonly number[])[]) =>
        sum(all.map((each, k) => inner(each, observed[k]))) - writePriors(frame, gatesOf(all))

      const before = objective(start)
      const gradient = observed.slice(1).flatMap((row, k) => {
        const expected = totals(frame.priors, k + 1)
        return row.map((value, j) => value - expected[j])
      })
      const step = choleskyOf(logitInformation(frame, columns, sizes.length)).solve(gradient)
      for (const share of STEP_SHARES) {
        const moved = start.map((coefficients) => [...coefficients])
        for (let k = 1; k < moved.length; k++) {
          addScaled(share, step.slice((k - 1) * columns.length, k * columns.length), moved[k])
        }
        if (objective(moved) >= before) return gatesOf(moved)
      }
      return gatesOf(start)
    },
  }
}

export function membershipModel(frame: Frame, groups: number): MembershipModel {
  return groups > 1 && frame.study.membership.length > 0 ? multinomialLogit(frame) : proportions
}
