import { type Basis, checkChoice, checkNumber, checkOptionNames, createSpec } from '@vs/core'
import { clamp, range } from '@vs/core/numeric'
import { distinctOf } from '../prepare/summary'

export interface SplineOptions {
  /** How many terms besides the straight line: 3 by default, and fewer for a column of few values. */
  readonly bends?: number
  /** Whether the first term is the column itself. True by default. */
  readonly line?: boolean
  /** How the bends go on beyond the training values: `constant` (the default) or `linear`. */
  readonly beyond?: 'constant' | 'linear'
}

export interface SplineState {
  /** Rising, from the least training value to the greatest. */
  readonly knots: readonly number[]
}

/** At even steps through the rows; or through the distinct values, where ties would merge knots. */
function placeKnots(values: Float64Array, count: number): number[] {
  const at = (list: Float64Array) => {
    const between = (place: number) => (list[Math.floor(place)] + list[Math.ceil(place)]) / 2
    const used = Math.min(count, list.length)
    return [...new Set(range(used).map((i) => between((i * (list.length - 1)) / (used - 1 || 1))))]
  }
  const sorted = values.toSorted()
  const knots = at(sorted)
  let distinct = 1
  for (let i = 1; i < sorted.length && distinct < count; i++)
    if (sorted[i] !== sorted[i - 1]) distinct++
  return knots.length === count && distinct >= count ? knots : at(distinctOf(sorted))
}

const cube = (t: number) => (t > 0 ? t * t * t : 0)

/** The cubic whose second derivative is a hat over the knots a, b and c. */
const bend = (t: number, a: number, b: number, c: number) =>
  ((cube(t - a) - cube(t - b)) / (b - a) - (cube(t - b) - cube(t - c)) / (c - b)) / (c - a)

/**
 * A natural cubic spline. A bend is 0 at both ends of the data, and its second derivative is a hat
 * at one inner knot, so that the line keeps the slope from end to end.
 */
export function spline(options: SplineOptions = {}): Basis<SplineState> {
  checkOptionNames('spline', options, ['bends', 'line', 'beyond'])
  const { bends = 3, line = true, beyond = 'constant' } = options
  checkNumber('bends', bends, { integer: true, min: 1, max: 100 })
  checkChoice('beyond', beyond, ['constant', 'linear'])
  return {
    spec: createSpec('spline', options),
    learn: ([{ values }]) => ({ knots: placeKnots(values, bends + 2) }),
    names: ({ knots }, [name]) => [
      ...(line ? [name] : []),
      ...knots.slice(2).map((_, k) => `${name} bend ${k + 1}`),
    ],
    write({ knots }, [{ values }], term, out) {
      if (line && term === 0) return out.set(values)
      const [least, width] = [knots[0], knots[knots.length - 1] - knots[0]]
      const k = term - Number(line)
      const [a, b, c] = knots.slice(k, k + 3).map((knot) => (knot - least) / width)
      const end = bend(1, a, b, c)
      for (let row = 0; row < out.length; row++) {
        const place = (values[row] - least) / width
        const t = beyond === 'linear' ? place : clamp(place, 0, 1)
        out[row] = t * end - bend(t, a, b, c)
      }
    },
  }
}
