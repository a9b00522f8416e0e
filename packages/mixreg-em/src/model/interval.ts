import { logBetaTail, normalTail } from '@vs/core/tails'
import { studentConstant } from '../em/density'

const MOST_STEPS = 200
/** A quantile is found when the probability beyond it is right to this share. */
const TOLERANCE = 1e-8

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

/** The point with probability `share` above it: Newton's method, kept inside a shrinking bracket. */
function invert({ tail, density }: Law, share: number, low: number, high: number): number {
  let x = high
  for (let step = 0; step < MOST_STEPS && low < high; step++) {
    const excess = tail(x) - share
    if (Math.abs(excess) < TOLERANCE * share) break
    if (excess > 0) low = x
    else high = x
    const newton = x + excess / density(x)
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
  function upperEnd(chances: readonly number[], means: readonly number[]): number {
    const mix = (part: keyof Law) => (x: number) =>
      laws.reduce((total, law, k) => total + chances[k] * law[part](x - means[k]), 0)
    const ends = means.map((mean, k) => mean + margins[k])
    return invert(
      { tail: mix('tail'), density: mix('density') },
      share,
      Math.min(...ends),
      Math.max(...ends),
    )
  }
  return (chances: readonly number[], means: readonly number[]): [number, number] => {
    const mirrored = means.map((mean) => -mean)
    return [-upperEnd(chances, mirrored), upperEnd(chances, means)]
  }
}
