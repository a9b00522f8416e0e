import { createRandom, type Dataset, datasetOf, type Random } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { observationsOf, toFamily } from '@vs/families'
import type { SparseFit } from '@vs/lasso-path'
import { type Shape, standardise } from './problem'

export type GlmName = 'binomial' | 'poisson' | 'cox' | 'multinomial'

export interface GlmShape extends Shape {
  readonly family: GlmName
}

const CLASSES = 4

/** By counting the arrivals of a unit-rate process before `mean`. */
export function drawCount(mean: number, { uniform }: Random): number {
  let count = 0
  const wait = () => -Math.log(uniform())
  for (let time = wait(); time < mean; time += wait()) count++
  return count
}

/** A response of the Family, given a linear predictor for each class. */
export function drawResponse(family: GlmName, etas: readonly Float64Array[], random: Random) {
  const [eta] = etas
  const exponential = () => -Math.log(random.uniform())
  if (family === 'binomial')
    return { y: eta.map((each) => Number(random.uniform() < 1 / (1 + Math.exp(-each)))) }
  if (family === 'poisson') return { y: eta.map((each) => drawCount(Math.exp(each), random)) }
  if (family === 'multinomial') {
    const likeliest = (utilities: number[]) => utilities.indexOf(Math.max(...utilities))
    return {
      y: eta.map((_, row) => likeliest(etas.map((each) => each[row] - Math.log(exponential())))),
    }
  }
  const [ends, exits] = [
    eta.map((each) => exponential() / Math.exp(each)),
    eta.map(() => 2 * exponential()),
  ]
  return {
    y: ends.map((end, row) => Math.min(end, exits[row])),
    event: ends.map((end, row) => Number(end <= exits[row])),
  }
}

/** Standardised, equicorrelated columns, with effects that alternate in sign and fade. */
export function simulateGlm({ family, rows, columns, correlation }: GlmShape, seed = 1): Dataset {
  const random = createRandom(seed, family, rows, columns)
  const common = new Float64Array(rows).map(random.normal)
  const [shared, own] = [Math.sqrt(correlation), Math.sqrt(1 - correlation)]
  const x = range(columns).map(() =>
    standardise(common.map((z) => shared * z + own * random.normal())),
  )
  const size = family === 'binomial' || family === 'multinomial' ? 2 : 1
  const etas = range(family === 'multinomial' ? CLASSES : 1).map((k) => {
    const b = range(Math.min(columns, 60)).map((j) => (-1) ** (j >> k) * Math.exp(-j / 10))
    const signal = common.map((_, row) => sum(b.map((value, j) => value * x[j][row])))
    return standardise(signal).map((value) => size * value)
  })
  const named = Object.fromEntries(x.map((values, j) => [`x${j + 1}`, values]))
  return datasetOf({ x: named, ...drawResponse(family, etas, random) })
}

/** The objective at each λ, measured from the saturated model. The columns must be standardised. */
export function objectiveMeter(data: Dataset, name: GlmName, lambdas: readonly number[]) {
  const { rowCount, predictors, responses } = data
  const family = toFamily(name)
  const observations = observationsOf(data, responses[0], family)
  const most = family.saturated?.(observations, []) ?? 0
  const objective = ({ active, coefficients, intercepts }: SparseFit, lambda: number) => {
    const eta = new Float64Array(rowCount * intercepts.length)
    for (const [m, values] of coefficients.entries()) {
      const column = eta.subarray(m * rowCount, (m + 1) * rowCount).fill(intercepts[m])
      for (const [i, value] of values.entries()) {
        const x = predictors[active[i]].values
        for (let row = 0; row < rowCount; row++) column[row] += value * x[row]
      }
    }
    const size = sum(active.map((_, i) => Math.hypot(...coefficients.map((values) => values[i]))))
    return (most - family.expand(observations, eta, [])) / rowCount + lambda * size
  }
  return (path: readonly SparseFit[]) =>
    lambdas.map((lambda, k) => (path[k] ? objective(path[k], lambda) : Infinity))
}
