import { extremesOf } from '@vs/core/numeric'

// A sum of few or skewed terms has a heavier tail than the normal law says. Each function here gives
// the normal score that has the sum's true tail: Barndorff-Nielsen's r* = r + log(v/r)/r.

const MOST_STEPS = 30
/** With so many rows' worth of information, the normal law is right in any tail that matters. */
const PLENTY = 3000
const BINS = 40

const adjusted = (r: number, v: number) =>
  r > 1 && v > 0 ? Math.max(0, r + Math.log(v / r) / r) : r

/** The least by which Σ zy falls if a case and a control change places: the step of its lattice. */
function latticeStep(z: Float64Array, y: Float64Array): number {
  const both = new Float64Array(z.length)
  let [count, last] = [0, z.length]
  for (let row = 0; row < z.length; row++) both[y[row] === 1 ? count++ : --last] = z[row]
  const [cases, controls] = [both.subarray(0, count).sort(), both.subarray(count).sort()]
  const tie = 1e-9 * Math.max(Math.abs(cases[cases.length - 1]), Math.abs(controls[0]))
  let step = Infinity
  for (let i = 0, below = 0; i < cases.length; i++) {
    while (controls[below] < cases[i] - tie) below++
    if (below > 0) step = Math.min(step, cases[i] - controls[below - 1])
  }
  return step < Infinity ? step : 0
}

/**
 * For Σ zy, where y is 1 with the given chances, and given the number of ones. Without covariates
 * that is the permutation law, as in the exact tests of Fisher and of Wilcoxon. It is Skovgaard's
 * double saddlepoint, with a correction for continuity. Nothing, if the normal law will do.
 */
export function binaryScore(
  z: Float64Array,
  y: Float64Array,
  chances: Float64Array,
): number | undefined {
  let [ones, observed, second, fourth] = [0, 0, 0, 0]
  for (let row = 0; row < z.length; row++) {
    const information = z[row] ** 2 * chances[row] * (1 - chances[row])
    ones += y[row]
    observed += z[row] * y[row]
    second += information
    fourth += information * z[row] ** 2
  }
  if (second ** 2 > PLENTY * fourth) return undefined
  observed -= latticeStep(z, y) / 2

  /** The concave dual at the tilt a + tz, with its derivatives. */
  function tilt(a: number, t: number) {
    let [dual, da, dt, aa, at, tt] = [a * ones + t * observed, ones, observed, 0, 0, 0]
    for (let row = 0; row < z.length; row++) {
      const odds = chances[row] * Math.exp(Math.min(a + t * z[row], 300))
      const total = 1 - chances[row] + odds
      const chance = odds / total
      const variance = chance * (1 - chance)
      dual -= Math.log(total)
      da -= chance
      dt -= chance * z[row]
      aa += variance
      at += variance * z[row]
      tt += variance * z[row] ** 2
    }
    return { a, t, dual, da, dt, aa, at, tt, determinant: aa * tt - at * at }
  }

  const origin = tilt(0, 0)
  let best = origin
  for (let step = 0, length = 1; step < MOST_STEPS; step++) {
    const { a, t, da, dt, aa, at, tt, determinant } = best
    const [alongA, alongT] = [(tt * da - at * dt) / determinant, (aa * dt - at * da) / determinant]
    if (!(alongA * da + alongT * dt > 1e-3)) break
    const next = tilt(a + length * alongA, t + length * alongT)
    if (next.dual > best.dual) [best, length] = [next, Math.min(1, 2 * length)]
    else length /= 4
  }
  if (!(best.t > 0)) return 0
  const r = Math.sqrt(Math.max(0, 2 * best.dual - origin.da ** 2 / origin.aa))
  return adjusted(r, best.t * Math.sqrt(best.determinant / origin.aa))
}

/** Centred values as a few atoms, and the mean square that those keep. */
function toAtoms(values: Float64Array, mean: number) {
  const [least, most] = extremesOf(values)
  const scale = (BINS - 1) / (most - least)
  const [totals, counts] = [new Float64Array(BINS), new Float64Array(BINS)]
  for (let row = 0; row < values.length; row++) {
    const bin = Math.round((values[row] - least) * scale)
    totals[bin] += values[row] - mean
    counts[bin]++
  }
  const places = totals.map((total, bin) => total / counts[bin]).filter((_, bin) => counts[bin] > 0)
  const shares = counts.filter((count) => count > 0).map((count) => count / values.length)
  return { places, shares, square: places.reduce((all, at, k) => all + shares[k] * at * at, 0) }
}

function momentsOf(values: Float64Array) {
  let mean = 0
  for (let row = 0; row < values.length; row++) mean += values[row] / values.length
  let [second, third, fourth] = [0, 0, 0]
  for (let row = 0; row < values.length; row++) {
    const value = values[row] - mean
    second += value * value
    third += value * value * value
    fourth += value * value * value * value
  }
  const variance = second / values.length
  return {
    mean,
    variance,
    skewness: third / second / Math.sqrt(variance),
    kurtosis: fourth / second / variance,
  }
}

/**
 * For Σ ze standing at `normal` standard deviations, if the e were drawn afresh from those at hand.
 * It is never more than `normal`.
 */
export function resampledScore(z: Float64Array, e: Float64Array, normal: number): number {
  const { length } = z
  const [ofZ, ofE] = [momentsOf(z), momentsOf(e)]
  // Edgeworth's first two terms, as a change in the logarithm of the tail.
  const skew = (ofZ.skewness * ofE.skewness * normal ** 3) / (6 * Math.sqrt(length))
  const tails = (ofZ.kurtosis * (ofE.kurtosis - 3) * normal ** 4) / (24 * length)
  if (!(skew + Math.max(0, tails) > 0.1)) return normal

  const [rows, errors] = [toAtoms(z, ofZ.mean), toAtoms(e, ofE.mean)]
  const variance = length * ofZ.variance * ofE.variance
  const rounded = variance - length * rows.square * errors.square
  // Less what rounding may have taken from the outermost atoms.
  const observed = normal * Math.sqrt(variance) * (1 - 0.5 / BINS)
  /** The cumulant generating function, and its first two derivatives. */
  function cumulants(t: number) {
    let [value, slope, curvature] = [(rounded * t * t) / 2, rounded * t, rounded]
    rows.places.forEach((at, i) => {
      const top = t * at * errors.places[at > 0 ? errors.places.length - 1 : 0]
      let [mass, first, second] = [0, 0, 0]
      for (let k = 0; k < errors.places.length; k++) {
        const term = at * errors.places[k]
        const weight = errors.shares[k] * Math.exp(t * term - top)
        mass += weight
        first += weight * term
        second += weight * term * term
      }
      const count = length * rows.shares[i]
      value += count * (top + Math.log(mass))
      slope += (count * first) / mass
      curvature += count * (second / mass - (first / mass) ** 2)
    })
    return { value, slope, curvature }
  }

  let [low, high] = [0, Infinity]
  let t = observed / variance
  let at = cumulants(t)
  for (
    let step = 0;
    step < MOST_STEPS && (at.slope - observed) ** 2 > 1e-4 * at.curvature;
    step++
  ) {
    if (at.slope > observed) high = t
    else low = t
    const newton = t - (at.slope - observed) / at.curvature
    t = newton > low && newton < Math.min(high, 2 * t) ? newton : Math.min(2 * t, (low + high) / 2)
    at = cumulants(t)
  }
  const r = Math.sqrt(Math.max(0, 2 * (t * observed - at.value)))
  return Math.min(normal, adjusted(r, t * Math.sqrt(at.curvature)))
}
