import type { NewRows, Random } from '@vs/core'
import { clamp, inner, range, sum } from '@vs/core/numeric'
import { randomGamma } from 'd3-random'
import type { Predictive } from '../../em/component'
import type { Mixture, MixtureComponent } from '../../model/mixture'
import { covarianceOf, Precision } from './covariance'
import { densityConstant, skewConstant } from './density'
import { noiseLaw } from './law'
import { continued } from './scale'

/** A mean is taken over the noise's quantiles at these probabilities, which crowd towards the tails. */
const QUADRATURE = range(40).map((node) => {
  const odds = Math.exp(0.33 * (node - 19.5))
  return { probability: odds / (1 + odds), weight: odds / (1 + odds) ** 2 }
})
const TOTAL_WEIGHT = sum(QUADRATURE.map(({ weight }) => weight))
const OWN_SCALE = { forward: (y: number) => y, back: (y: number) => y, slope: () => 1 }

const degreesOf = ({ degreesOfFreedom }: MixtureComponent, m: number): number | undefined =>
  degreesOfFreedom[degreesOfFreedom.length > 1 ? m : 0]

/** Each row's factor on a response's variance, from its spread and from cells that were filled in. */
function varianceFactors(
  component: MixtureComponent,
  m: number,
  rows: NewRows,
  model: Mixture,
): Float64Array {
  const spread = component.spreads?.[m]
  const factors = spread
    ? rows
        .combine(spread.logFactor.slice(1))
        .map((value) => Math.exp(clamp(spread.logFactor[0] + value, ...spread.range)))
    : new Float64Array(rows.rowCount).fill(1)
  for (const [j, { name, imputed = [] }] of rows.columns.entries()) {
    const slope =
      imputed.length > 0 ? (component.coefficients[m][model.terms?.indexOf(name) ?? -1] ?? 0) : 0
    const added =
      (slope * (model.encoding?.sources[j].imputation?.deviation ?? 0)) ** 2 /
      covarianceOf(component, m, m)
    for (const row of imputed) factors[row] += added
  }
  return factors
}

function marginOf(
  component: MixtureComponent,
  m: number,
  eta: Float64Array,
  rows: NewRows,
  model: Mixture,
) {
  const saved = model.scales?.[m]
  const scale = saved ? continued(saved, saved.range) : OWN_SCALE
  const skew = component.skews?.[m] ?? 1
  const law = noiseLaw(degreesOf(component, m), skew)
  const factors = varianceFactors(component, m, rows, model)
  const variance = covarianceOf(component, m, m)
  const inflation = Math.sqrt(component.inflation?.[m] ?? 1)
  const deviations = factors.map((factor) => Math.sqrt(variance * factor))
  const valuesAt = (z: number) => eta.map((centre, row) => scale.back(centre + z * deviations[row]))
  let mean = eta
  if (saved || skew !== 1) {
    const nodes = QUADRATURE.map(({ probability }) => law.quantile(probability))
    mean = eta.map((centre, row) => {
      let total = 0
      for (let i = 0; i < nodes.length; i++)
        total += QUADRATURE[i].weight * scale.back(centre + nodes[i] * deviations[row])
      return total / TOTAL_WEIGHT
    })
  }
  return {
    scale,
    skew,
    factors,
    mean,
    cdf: (row: number, y: number) =>
      law.cdf((scale.forward(y) - eta[row]) / (inflation * deviations[row])),
    quantiles: (probability: number) => valuesAt(inflation * law.quantile(probability)),
  }
}

export function predictive(
  component: MixtureComponent,
  etas: readonly Float64Array[],
  rows: NewRows,
  model: Mixture,
): Predictive {
  const margins = etas.map((eta, m) => marginOf(component, m, eta, rows, model))
  const isJoint = component.loadings.length > 0 || component.degreesOfFreedom.length === 1
  const laws = new Map<string, { precision: Precision; constant: number }>()

  /** The joint log density of some responses that share a latent scale. */
  function logPart(part: readonly number[], y: readonly Float64Array[], row: number): number {
    const take = (items: readonly number[]) => part.map((m) => items[m])
    const [degrees, key] = [degreesOf(component, part[0]), part.join()]
    let law = laws.get(key)
    if (!law) {
      const precision = new Precision({
        variances: take(component.variances),
        loadings: component.loadings.map(take),
      })
      law = {
        precision,
        constant:
          densityConstant(degrees, part.length) +
          skewConstant(margins[part[0]].skew) -
          precision.logDeterminant / 2,
      }
      laws.set(key, law)
    }
    let total = law.constant
    const residuals = part.map((m) => {
      const { scale, skew, factors } = margins[m]
      const residual = (scale.forward(y[m][row]) - etas[m][row]) / Math.sqrt(factors[row])
      total += Math.log(scale.slope(y[m][row]) / Math.sqrt(factors[row]))
      return residual > 0 ? residual / skew : residual * skew
    })
    const distance = inner(residuals, law.precision.times(residuals))
    return (
      total -
      (degrees === undefined
        ? distance
        : (degrees + part.length) * Math.log1p(distance / degrees)) /
        2
    )
  }

  function draw(row: number, random: Random): number[] {
    const gamma = randomGamma.source(random.uniform)
    const latent = component.degreesOfFreedom.map((degrees) => gamma(degrees / 2, 2 / degrees)())
    const common = component.loadings.map(() => random.normal())
    return margins.map(({ scale, skew, factors }, m) => {
      const shared = sum(component.loadings.map((factor, f) => factor[m] * common[f]))
      const noise =
        (shared + Math.sqrt(component.variances[m]) * random.normal()) *
        Math.sqrt(factors[row] / (latent[m] ?? latent[0] ?? 1))
      const side = random.uniform() * (1 + skew * skew) < 1 ? -1 / skew : skew
      return scale.back(etas[m][row] + (skew === 1 ? noise : side * Math.abs(noise)))
    })
  }

  const all = range(etas.length)
  return {
    draw,
    means: margins.map(({ mean }) => mean),
    cdf: (m, row, y) => margins[m].cdf(row, y),
    quantiles: (m, probability) => margins[m].quantiles(probability),
    logDensity: (y) =>
      new Float64Array(rows.rowCount).map((_, row) => {
        const known = all.filter((m) => !Number.isNaN(y[m][row]))
        if (known.length === 0) return 0
        return isJoint || component.degreesOfFreedom.length + (component.skews?.length ?? 0) === 0
          ? logPart(known, y, row)
          : sum(known.map((m) => logPart([m], y, row)))
      }),
  }
}
