import { extremesOf } from '@vs/core/numeric'
import { multiply, rescale, type Vector } from '@vs/kernels'
import type { Frame } from '../../data/frame'
import { columnsOf } from '../../data/variables'
import type { Combination, Structure, WorkingResidual } from '../../em/component'
import { coefficientCount } from '../../em/dimension'
import { gramOf } from '../../em/normal-equations'
import { choleskyOf } from '../../em/square'
import { addScaled, carriedOver, zeros } from '../../numbers'
import { marginalVariances } from './covariance'
import { distancesOf, residualsOf } from './density'
import { type Form, type GaussianComponent, hasImputed, type Shape } from './form'
import { firstSkew, mostSkew, twoPieces } from './skew'
import {
  FIRST_DEGREES,
  improveDegrees,
  latentWeights,
  leastDegrees,
  type WeightedDistances,
} from './student'

/** One scoring step moves the log variance by no more than this, in root mean square. */
const LONGEST_STEP = 1

/** A group as its last M-step left it, and its memberships now. */
export interface Member {
  readonly component: GaussianComponent
  readonly weights: Vector
}

/** The weights of least squares under a Shape, and the total that the variance is to be divided by. */
export function weighRows(frame: Frame, { component, weights }: Member, shape: Shape) {
  const { degrees, skew, spread, responses } = shape
  if (degrees === undefined && skew === undefined && !spread && !hasImputed(frame.study)) {
    return { shape, weights, total: frame.total(weights) }
  }
  const out = frame.vector()
  return frame.scoped(() => {
    const { values, precisions = frame.ones } = distancesOf(frame, component, shape)
    const latent = latentWeights(frame, { weights, distances: values }, responses.length, degrees)
    multiply(frame.space, latent, precisions, out)
    // Dividing by the latent scales' total is Kent, Tyler and Vardi's faster form of the step.
    return { shape, weights: out, total: frame.total(latent) }
  })
}

/** ∂ℓ/∂ log s² for each row, over q/2. */
function spreadScore(
  frame: Frame,
  group: WeightedDistances,
  { responses, degrees }: Shape,
): Vector {
  const score = frame.vector()
  multiply(
    frame.space,
    latentWeights(frame, group, responses.length, degrees),
    group.distances,
    score,
  )
  frame.columns.combine([score, group.weights], [1 / responses.length, -1], score)
  return score
}

export function spreadResiduals(
  frame: Frame,
  component: GaussianComponent,
  weights: Vector,
  index: number,
): WorkingResidual | undefined {
  const { shapes, variances, loadings } = component
  const isEven =
    shapes.length === 1 &&
    loadings.length === 0 &&
    shapes[0].degrees === undefined &&
    !component.rankGains
  const shape = isEven
    ? index < variances.length && { ...shapes[0], responses: [index] }
    : shapes[index]
  if (!shape) return undefined
  const score = spreadScore(
    frame,
    { weights, distances: distancesOf(frame, component, shape).values },
    shape,
  )
  const { degrees = Infinity, responses, spread = { columns: [], coefficients: [] } } = shape
  const efficiency = 1 / (1 + (responses.length + 2) / degrees)
  rescale(frame.space, score, 0, 1 / efficiency)
  return {
    score,
    curvature: weights,
    precision: (efficiency * responses.length) / 2,
    regression: spread,
  }
}

/** One step of Fisher scoring. Its intercept is left to the variance. */
function improveSpread(
  frame: Frame,
  groups: readonly WeightedDistances[],
  shape: Shape,
  { columns, coefficients }: Combination,
): Shape['spread'] {
  const terms = [frame.ones, ...frame.terms(columns)]
  const [information, gradient] = [zeros(terms.length ** 2), zeros(terms.length)]
  for (const group of groups) {
    const score = spreadScore(frame, group, shape)
    addScaled(
      1,
      terms.map((term) => frame.total(score, term)),
      gradient,
    )
    addScaled(1, gramOf(frame, group.weights, terms).entries, information)
  }
  const factor = choleskyOf({ entries: information, size: terms.length })
  const length = Math.sqrt(factor.energy([...gradient]) / information[0])
  const step = factor.solve(gradient)
  const { degrees = Infinity, responses } = shape
  const share = Math.min(1 + (responses.length + 2) / degrees, LONGEST_STEP / length)
  const spread = {
    columns,
    coefficients: coefficients.map((each, j) => each + share * step[j + 1]),
  }
  return { ...spread, range: extremesOf(frame.combine(spread, frame.vector())) }
}

/** The residuals of one response, weighted for all of a Shape but its skew. */
export function sidesOf(frame: Frame, members: readonly Member[], shape: Shape) {
  const [m] = shape.responses
  return members.map((member) => {
    const residuals = residualsOf(frame, member.component, m)
    const { weights: weighted } = weighRows(frame, member, shape)
    const weights = frame.vector()
    const { skew = 1 } = shape
    for (let row = 0; row < weights.length; row++)
      weights[row] = weighted[row] * (residuals[row] > 0 ? skew * skew : 1 / (skew * skew))
    return { weights, residuals, deviation: Math.sqrt(member.component.variances[m]) }
  })
}

function withMode(component: GaussianComponent, m: number, shift: number): GaussianComponent {
  const { coefficients } = component.regressions[m]
  const moved = coefficients.with(0, coefficients[0] + shift * Math.sqrt(component.variances[m]))
  return {
    ...component,
    regressions: component.regressions.with(m, {
      ...component.regressions[m],
      coefficients: moved,
    }),
  }
}

/** The Shape that a Structure asks for, as near as can be to one that a component has. */
export function inheritShape(
  frame: Frame,
  { form, spread }: Structure<Form>,
  responses: readonly number[],
  from?: GaussianComponent,
): Shape {
  const known = from?.shapes.find((shape) => shape.responses.includes(responses[0]))
  const columns = columnsOf(frame.study, spread, false)
  const coefficients = carriedOver(columns, known?.spread ?? { columns: [], coefficients: [] })
  return {
    responses,
    degrees: form.tails === 'gaussian' ? undefined : (known?.degrees ?? FIRST_DEGREES),
    skew: form.isSkewed ? (known?.skew ?? 1) : undefined,
    spread: columns.length > 0 ? { columns, coefficients } : undefined,
  }
}

/** The share of the rows that one response's regressions could pass through exactly. */
export const exactShare = (
  { study }: Frame,
  structure: Structure,
  { regressions }: GaussianComponent,
  m: number,
) =>
  (coefficientCount(study, structure, m) + structure.groups * (regressions[m].shrunken ?? 0)) /
  study.size

/** A conditional step for each parameter of a Shape, in groups that share it. */
export function improveShape(
  frame: Frame,
  structure: Structure<Form>,
  responses: readonly number[],
  given: readonly Member[],
) {
  let shape = inheritShape(frame, structure, responses, given[0].component)
  const share = Math.max(
    ...responses.map((m) => exactShare(frame, structure, given[0].component, m)),
  )
  let members = given.map(({ component, weights }) => {
    const isParted = component.loadings.length > 0 && responses.length < component.variances.length
    return {
      weights,
      component: isParted
        ? { ...component, variances: marginalVariances(component), loadings: [] }
        : component,
    }
  })
  frame.scoped(() => {
    if (shape.skew !== undefined) {
      const sides = sidesOf(frame, members, shape)
      const { skew, shift } = (shape.skew === 1 ? firstSkew : twoPieces)(sides, mostSkew(share))
      shape = { ...shape, skew }
      members = members.map((each) => ({
        ...each,
        component: withMode(each.component, responses[0], shift),
      }))
    }
    if (shape.degrees === undefined && !shape.spread) return
    const groups = members.map(({ component, weights }) => ({
      weights,
      distances: distancesOf(frame, component, shape).values,
    }))
    if (shape.degrees !== undefined) {
      const least = leastDegrees(responses.length, share)
      shape = {
        ...shape,
        degrees: improveDegrees(frame, groups, responses.length, shape.degrees, least),
      }
    }
    if (shape.spread)
      shape = { ...shape, spread: improveSpread(frame, groups, shape, shape.spread) }
  })
  return { shape, members }
}
