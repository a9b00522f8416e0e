/**
 * Noise that is flat, or has a sharp edge, is fitted better by two components side by side than by
 * any of ours. So is noise with gross errors, for whose sake Student's t must take a peak. A fit's
 * residuals are therefore also given to wider families with one mode.
 */
import { range, sum } from '@vs/core/numeric'
import { axpy, type Vector } from '@vs/kernels'
import type { Frame } from '../../data/frame'
import { evenRows } from '../../data/study'
import type { Posterior, Structure } from '../../em/component'
import { principalAxes } from './axes'
import { densityConstant, distancesOf, residualsOf, skewConstant } from './density'
import type { Form, GaussianComponent, Shape } from './form'
import {
  bestContaminatedLaw,
  bestLaw,
  contaminatedSphericalLaw,
  type Residual,
  sphericalLaw,
  weightOf,
} from './one-mode'

const MOST_ROWS = 5000
/** A row counts in the groups that have at least this share of it. */
const LEAST_SHARE = 0.01
const MOST_AXES = 3

interface Group {
  readonly component: GaussianComponent
  readonly weights: Vector
}

function sampleOf(frame: Frame, { weights }: Group, valueAt: (row: number) => number): Residual[] {
  return evenRows(weights.length, MOST_ROWS)
    .filter((row) => weights[row] > LEAST_SHARE * frame.weights[row])
    .map((row) => ({ z: valueAt(row), weight: weights[row] }))
}

const rising = (a: Residual, b: Residual) => a.z - b.z

function logDensityOf({ degrees, skew = 1 }: Shape, size: number): (z: number) => number {
  const constant = densityConstant(degrees, size) + skewConstant(skew)
  return (z) => {
    const square = (z > 0 ? z / skew : z * skew) ** 2
    return constant - (degrees ? (degrees + size) * Math.log1p(square / degrees) : square) / 2
  }
}

/** Standardised residuals, or their lengths for several responses, with their present mean log density. */
function standardise(frame: Frame, groups: readonly Group[], responses: readonly number[]) {
  let total = 0
  const residuals = groups.flatMap((group) =>
    frame.scoped(() => {
      const { component } = group
      const shape = component.shapes[component.shapes.length > 1 ? responses[0] : 0]
      const { values } = distancesOf(frame, component, { responses, spread: shape.spread })
      const signs = responses.length > 1 ? frame.ones : residualsOf(frame, component, responses[0])
      const own = sampleOf(frame, group, (row) => Math.sign(signs[row]) * Math.sqrt(values[row]))
      const logDensity = logDensityOf(shape, responses.length)
      total += sum(own.map(({ z, weight }) => weight * logDensity(z)))
      return own
    }),
  )
  return { residuals: residuals.sort(rising), present: total / weightOf(residuals) }
}

/** What each row gains over a Gaussian, if the factors behind the responses' noise may take any shape. */
function factorGain(frame: Frame, groups: readonly Group[], factors: number): number {
  const residuals = groups.map(({ component }) =>
    component.variances.map((_, m) => residualsOf(frame, component, m)),
  )
  const axes = principalAxes(
    frame,
    groups.map(({ weights }, k) => ({ weights, columns: residuals[k] })),
  )
  const gains = axes.slice(0, Math.min(factors, MOST_AXES)).map(({ vector }) => {
    const scores = groups.flatMap((group, k) => {
      const along = frame.vector().fill(0)
      for (const [m, each] of residuals[k].entries()) axpy(frame.space, vector[m], each, along)
      const { precisions = frame.ones } = distancesOf(
        frame,
        group.component,
        group.component.shapes[0],
      )
      return sampleOf(frame, group, (row) => along[row] * Math.sqrt(precisions[row]))
    })
    return bestLaw(scores.sort(rising)) - sphericalLaw(scores, 1)
  })
  return sum(gains)
}

/** For each response whose noise is its own, or else for all at once: the gain in ℓ, and the parameters that it takes. */
export function freerNoise(
  frame: Frame,
  { form: { scales, factors, tails, isSkewed } }: Structure<Form>,
  components: readonly GaussianComponent[],
  { memberships }: Posterior,
) {
  const groups = components.map((component, k) => ({ component, weights: memberships.column(k) }))
  const all = range(scales.length)
  return (factors > 0 || tails === 'row' ? [all] : all.map((m) => [m])).map((responses) => {
    const { residuals, present } = standardise(frame, groups, responses)
    const size = responses.length
    const laws =
      size === 1
        ? [bestLaw(residuals), bestContaminatedLaw(residuals)]
        : [
            sphericalLaw(residuals, size) + (factors && factorGain(frame, groups, factors)),
            contaminatedSphericalLaw(residuals, size),
          ]
    return {
      gain: frame.study.size * (Math.max(...laws) - present),
      dimension: Number(tails === 'gaussian') + Number(!isSkewed),
    }
  })
}
