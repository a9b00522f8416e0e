import { range } from '@vs/core/numeric'
import { logBetaTail, normalTail } from '@vs/core/tails'
import { studentConstant } from '../em/density'

const MOST_STEPS = 200
/** A quantile is found when the probability beyond it is right to this share. */
const TOLERANCE = 1e-8
const NODES = 600
const SPACING = 0.015

/** One group's noise on one response: a scaled Gaussian, or Student's law if it has `degrees`. */
export interface NoiseLaw {
  readonly scale: number
  readonly degrees?: number
}

interface Law {
  readonly tail: (x: number) => number
  readonly density: (x: number) => number
}

function lawOf({ scale, degrees }: NoiseLaw): Law {
  if (degrees === undefined) {
    return {
      tail: (x) => normalTail(x / scale),
      density: (x) => Math.exp(-((x / scale) ** 2) / 2) / (scale * Math.sqrt(2 * Math.PI)),
    }
  }
  const height = Math.exp(studentConstant(degrees, 1)) / scale
  return {
    tail(x) {
      const ratio = (x / scale) ** 2 / degrees
      const beyond =
        Math.exp(logBetaTail(ratio / (1 + ratio), 0.5, degrees / 2, 1 / (1 + ratio))) / 2
      return x > 0 ? beyond : 1 - beyond
    },
    density: (x) => height * (1 + (x / scale) ** 2 / degrees) ** (-(degrees + 1) / 2),
  }
}

/**
 * The same law with its tail interpolated in asinh(x / scale), to about 10⁻⁹. The exact tail is a
 * continued fraction, too slow to call dozens of times for every row.
 */
function tabulated({ tail, density }: Law, scale: number): Law {
  const nodes = range(NODES + 1).map((node) => scale * Math.sinh(node * SPACING))
  const tails = nodes.map(tail)
  const slopes = nodes.map((x) => -SPACING * Math.hypot(scale, x) * density(x))
  function beyond(x: number): number {
    const z = x / scale
    const position = Math.log(z + Math.sqrt(z * z + 1)) / SPACING
    if (position >= NODES) return tails[NODES] > 0 ? tail(x) : 0
    const node = Math.floor(position)
    const t = position - node
    const rise = tails[node + 1] - tails[node]
    const bend = (1 - t) * (slopes[node] - rise) - t * (slopes[node + 1] - rise)
    return tails[node] + t * (rise + (1 - t) * bend)
  }
  return { tail: (x) => (x > 0 ? beyond(x) : 1 - beyond(-x)), density }
}

/** The point with probability `share` above it: Newton's method on the log tail, inside a bracket. */
function invert({ tail, density }: Law, share: number, low: number, high: number): number {
  let x = high
  for (let step = 0; step < MOST_STEPS && low < high; step++) {
    const beyond = tail(x)
    const excess = Math.log(beyond / share)
    if (Math.abs(excess) < TOLERANCE) break
    if (excess > 0) low = x
    else high = x
    const newton = x + (excess * beyond) / density(x)
    x = newton > low && newton < high ? newton : (low + high) / 2
  }
  return x
}

/** A function from the groups' chances and means to the central interval of that level. */
export function centralInterval(noises: readonly NoiseLaw[], level: number) {
  const share = (1 - level) / 2
  const laws = noises.map(lawOf)
  const margins = laws.map((law, k) => {
    let high = noises[k].scale
    while (law.tail(high) > share && high < Infinity) high *= 2
    return invert(law, share, 0, high)
  })
  const quick = laws.map((law, k) => tabulated(law, noises[k].scale))
  // The lower end is the upper end of the mirrored mixture.
  function end(sign: number, chances: readonly number[], means: readonly number[]): number {
    const mix = (part: keyof Law) => (x: number) => {
      let total = 0
      for (let k = 0; k < quick.length; k++)
        total += chances[k] * quick[k][part](x - sign * means[k])
      return total
    }
    const ends = means.map((mean, k) => sign * mean + margins[k])
    const mixture = { tail: mix('tail'), density: mix('density') }
    return sign * invert(mixture, share, Math.min(...ends), Math.max(...ends))
  }
  return (chances: readonly number[], means: readonly number[]): [number, number] => [
    end(-1, chances, means),
    end(1, chances, means),
  ]
}
