/**
 * Laws with one mode, fitted to residuals: exp(−|z/s|^p), with its own s on each side. It holds the
 * exponential and, as p grows, the uniform. Each function gives a mean log density.
 */
import { medianOf, range, sum } from '@vs/core/numeric'
import { gammaln } from 'simple-statistics'
import { zeros } from '../../numbers'
import { densityConstant } from './density'

/** p takes the values 1, 2, 4 and so on, so many in all. */
const POWERS = 6
/** The mode is tried with these shares of the residuals below it. */
const MODES = [0, 0.01, 0.04, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.96, 0.99, 1]
/** A residual of so many times the median size is a gross error: 3.7 deviations of a Gaussian. */
const GROSS = 5.5
/** So is a vector of them that is so many deviations longer than usual. */
const GROSS_EXCESS = 3

export interface Residual {
  readonly z: number
  readonly weight: number
}

/** The best law with this mode. Given p, the best scales have a closed form. */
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

export const weightOf = (residuals: readonly Residual[]) =>
  sum(residuals.map(({ weight }) => weight))

/** The best law, for residuals in rising order. */
export function bestLaw(sorted: readonly Residual[]): number {
  const total = weightOf(sorted)
  const modes = MODES.map((share) => sorted[Math.round(share * (sorted.length - 1))].z)
  return Math.max(...modes.map((mode) => bestWithMode(sorted, mode, total)))
}

/** The same, if the gross errors are uniform over the residuals' range. */
export function bestContaminatedLaw(sorted: readonly Residual[]): number {
  const reach = GROSS * medianOf(sorted.map(({ z }) => Math.abs(z)))
  const bulk = sorted.filter(({ z }) => Math.abs(z) <= reach)
  if (bulk.length === sorted.length) return -Infinity
  const share = weightOf(bulk) / weightOf(sorted)
  const width = sorted[sorted.length - 1].z - sorted[0].z
  return share * (Math.log(share) + bestLaw(bulk)) + (1 - share) * Math.log((1 - share) / width)
}

/** A Gaussian in `size` dimensions, with one variance, for vectors of the given lengths. */
export function sphericalLaw(lengths: readonly Residual[], size: number): number {
  const variance = sum(lengths.map(({ z, weight }) => weight * z * z)) / weightOf(lengths) / size
  return densityConstant(undefined, size) - (size / 2) * (Math.log(variance) + 1)
}

/** One such Gaussian for the gross errors, and one for the rest. */
export function contaminatedSphericalLaw(lengths: readonly Residual[], size: number): number {
  const unit = medianOf(lengths.map(({ z }) => z)) / Math.sqrt(size - 2 / 3)
  const reach = unit * (Math.sqrt(size) + GROSS_EXCESS)
  const parts = [lengths.filter(({ z }) => z <= reach), lengths.filter(({ z }) => z > reach)]
  return sum(
    parts.map((part) => {
      const share = weightOf(part) / weightOf(lengths)
      return share && share * (Math.log(share) + sphericalLaw(part, size))
    }),
  )
}
