import { range } from '@vs/core/numeric'
import { logBetaTail, normalTail } from '@vs/core/tails'
import { solveRising } from '../../model/interval'
import { densityConstant } from './density'

const NODES = 600
const SPACING = 0.015

/** P(|Z| > z)/2 and its density, for Gaussian or Student Z. */
function symmetricLaw(degrees?: number) {
  const height = Math.exp(densityConstant(degrees, 1))
  if (degrees === undefined)
    return { tail: normalTail, density: (z: number) => height * Math.exp((-z * z) / 2) }
  return {
    tail(z: number) {
      const ratio = (z * z) / degrees
      return Math.exp(logBetaTail(ratio / (1 + ratio), 0.5, degrees / 2, 1 / (1 + ratio))) / 2
    },
    density: (z: number) => height * (1 + (z * z) / degrees) ** (-(degrees + 1) / 2),
  }
}

/**
 * The tail interpolated in asinh z, to about 10⁻⁹. The exact one is a continued fraction, too slow
 * to call dozens of times for every row.
 */
function tabulatedTail(degrees?: number): (z: number) => number {
  const { tail, density } = symmetricLaw(degrees)
  const nodes = range(NODES + 1).map((node) => Math.sinh(node * SPACING))
  const tails = nodes.map(tail)
  const slopes = nodes.map((z) => -SPACING * Math.hypot(1, z) * density(z))
  return (z) => {
    const position = Math.log(z + Math.sqrt(z * z + 1)) / SPACING
    if (!(position < NODES)) return tails[NODES] > 0 && z < Infinity ? tail(z) : 0
    const node = Math.floor(position)
    const t = position - node
    const rise = tails[node + 1] - tails[node]
    const bend = (1 - t) * (slopes[node] - rise) - t * (slopes[node + 1] - rise)
    return tails[node] + t * (rise + (1 - t) * bend)
  }
}

let gaussianTail: ((z: number) => number) | undefined

/** Noise with mode 0 and σ = 1: Gaussian or Student, in two pieces. */
export function noiseLaw(degrees?: number, skew = 1) {
  gaussianTail ??= tabulatedTail()
  const tail = degrees === undefined ? gaussianTail : tabulatedTail(degrees)
  const below = 1 / (1 + skew * skew)
  const cdf = (z: number) =>
    z < 0 ? 2 * below * tail(-z * skew) : 1 - 2 * (1 - below) * tail(z / skew)
  return { cdf, quantile: (probability: number) => solveRising(cdf, probability, -1, 1) }
}
