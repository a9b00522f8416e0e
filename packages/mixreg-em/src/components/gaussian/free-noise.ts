/**
 * Noise that is flat, or has a sharp edge, is fitted better by two components side by side than by
 * any of ours. So a fit's residuals are also given to a wider family with one mode: exp(−|z/s|^p),
 * with its own s on each side. It holds the exponential and, as p grows, the uniform. It may also
 * have gross errors, for whose sake Student's t must take a peak that narrow components then mend.
 */
import { medianOf, range, sum } from '@vs/core/numeric'
import { gammaln } from 'simple-statistics'
import type { Frame } from '../../data/frame'
import { evenRows } from '../../data/study'
import type { Posterior, Structure } from '../../em/component'
import { zeros } from '../../numbers'
import { densityConstant, distancesOf, residualsOf, skewConstant } from './density'
import type { Form, GaussianComponent, Shape } from './form'

/** p takes the values 1, 2, 4 and so on, so many in all. */
const POWERS = 6
/** The mode is tried with these shares of the residuals below it. */
const MODES = [0, 0.01, 0.04, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.96, 0.99, 1]
/** A residual of so many times the median size is a gross error: 3.7 deviations of a Gaussian. */
const GROSS = 5.5
const MOST_ROWS = 5000
/** A row counts in the groups that have at least this share of it. */
const LEAST_SHARE = 0.01

interface Residual {
  readonly z: number
  readonly weight: number
}

/** The mean log density of the best law with this mode. Given p, the best scales have a closed form. */
function bestWithMode(residuals: readonly Residual[], mode: number, total: number): number {
  const sides = [zeros(POWERS), zeros(POWERS)]
  for (const { z, weight } of residuals) {
    const moments = sides[Number(z > mode)]
    for (let i = 0, power = Math.abs(z - mode); i < POWERS; i++, power *= power)
      moments[i] += (weight / total) * power
  }
  const fits = range(POWERS).map((i) => {
    const p = 2 ** i
    const width = sum(sides.map((moments) => moments[i] ** (1 / (p + 1))))
    return -((p + 1) * Math.log(width) + Math.log(p) + 1) / p - gammaln(1 + 1 / p)
  })
  return Math.max(...fits)
}

const weightOf = (residuals: readonly Residual[]) => sum(residuals.map(({ weight }) => weight))

/** The mean log density of the best law, for residuals in rising order. */
function bestLaw(sorted: readonly Residual[]): number {
  const total = weightOf(sorted)
  const modes = MODES.map((share) => sorted[Math.round(share * (sorted.length - 1))].z)
  return Math.max(...modes.map((mode) => bestWithMode(sorted, mode, total)))
}

/** The same, if the gross errors are uniform over the residuals' range. */
function bestContaminatedLaw(sorted: readonly Residual[]): number {
  const reach = GROSS * medianOf(sorted.map(({ z }) => Math.abs(z)))
  const bulk = sorted.filter(({ z }) => Math.abs(z) <= reach)
  if (bulk.length === sorted.length) return -Infinity
  const share = weightOf(bulk) / weightOf(sorted)
  const width = sorted[sorted.length - 1].z - sorted[0].z
  return share * (Math.log(share) + bestLaw(bulk)) + (1 - share) * Math.log((1 - share) / width)
}

function logDensityOf({ degrees, skew = 1 }: Shape): (z: number) => number {
  const constant = densityConstant(degrees, 1) + skewConstant(skew)
  return (z) => {
    const square = (z > 0 ? z / skew : z * skew) ** 2
    return constant - (degrees ? (degrees + 1) * Math.log1p(square / degrees) : square) / 2
  }
}

/** What one response's ℓ would gain with the wider family, if the regressions and memberships stayed. */
function gainOf(
  frame: Frame,
  components: readonly GaussianComponent[],
  { memberships }: Posterior,
  m: number,
) {
  const rows = evenRows(frame.weights.length, MOST_ROWS)
  let present = 0
  const residuals = components.flatMap((component, k) =>
    frame.scoped(() => {
      const shape = component.shapes[component.shapes.length > 1 ? m : 0]
      const { values } = distancesOf(frame, component, { responses: [m], spread: shape.spread })
      const [signs, weights, logDensity] = [
        residualsOf(frame, component, m),
        memberships.column(k),
        logDensityOf(shape),
      ]
      const own = rows
        .filter((row) => weights[row] > LEAST_SHARE * frame.weights[row])
        .map((row) => ({ z: Math.sign(signs[row]) * Math.sqrt(values[row]), weight: weights[row] }))
      present += sum(own.map(({ z, weight }) => weight * logDensity(z)))
      return own
    }),
  )
  residuals.sort((a, b) => a.z - b.z)
  const best = Math.max(bestLaw(residuals), bestContaminatedLaw(residuals))
  return frame.study.size * (best - present / weightOf(residuals))
}

/** For each response whose noise is its own: the gain in ℓ, and the parameters that it takes. */
export function freerNoise(
  frame: Frame,
  { form }: Structure<Form>,
  components: readonly GaussianComponent[],
  posterior: Posterior,
) {
  const isJoint = form.factors > 0 || (form.tails === 'row' && form.scales.length > 1)
  const dimension = Number(form.tails === 'gaussian') + Number(!form.isSkewed)
  return isJoint
    ? []
    : form.scales.map((_, m) => ({ gain: gainOf(frame, components, posterior, m), dimension }))
}
