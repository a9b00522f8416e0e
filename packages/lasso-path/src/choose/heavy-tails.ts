import { inner, sum } from '@vs/core/numeric'
import type { SparseFit } from '../path/fit'
import { writeColumns } from '../path/maximum-likelihood'
import { byEquation, derivativesAt } from '../path/predictor'
import { type Problem, restrict } from '../path/problem'
import type { Support } from '../path/refitter'

/** A distribution keeps so many of its values at each end, and the rest in so many bins. */
const EXTREMES = 16
const BINS = 24
const NEWTON_STEPS = 30
/** Residuals whose kurtosis is so many of its standard errors above the normal's have heavy tails. */
const KURTOSIS_ERRORS = 2

interface Atom {
  readonly value: number
  readonly count: number
}

function centred(values: Float64Array): Float64Array {
  const mean = sum(values) / values.length
  return values.map((value) => value - mean)
}

/** A few values, with counts, that stand for many. They have mean 0 and variance 1. */
function atomsOf(values: Float64Array): Atom[] {
  const sorted = values.toSorted()
  const width = Math.max(1, Math.ceil((sorted.length - 2 * EXTREMES) / BINS))
  const atoms: Atom[] = []
  for (let first = 0; first < sorted.length; ) {
    // Bins widen away from the ends, so that a tail keeps its shape.
    const depth = Math.min(first, (sorted.length - first) / 2)
    const count = Math.max(1, Math.min(width, Math.floor(depth < EXTREMES ? 1 : depth / 2)))
    atoms.push({ value: sum(sorted.subarray(first, first + count)) / count, count })
    first += count
  }
  const deviation = Math.sqrt(
    sum(atoms.map(({ value, count }) => count * value ** 2)) / sorted.length,
  )
  return atoms.map(({ value, count }) => ({ value: value / deviation, count }))
}

/** Chernoff's exponent sup t·s − K(t), for a sum of the x times residuals drawn at random from r. */
function chernoffExponent(s: number, x: readonly Atom[], r: readonly Atom[], rows: number): number {
  const [least, most] = [r[0].value, r[r.length - 1].value]
  let [best, t, below, above] = [0, Math.min(s / rows, 1), 0, Infinity]
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [cumulant, slope, curvature] = [0, 0, 0]
    for (const { value, count } of x) {
      const top = t * value * (value > 0 ? most : least)
      let [total, first, second] = [0, 0, 0]
      for (const atom of r) {
        const share = atom.count * Math.exp(t * value * atom.value - top)
        total += share
        first += share * atom.value
        second += share * atom.value * atom.value
      }
      cumulant += count * (top + Math.log(total / rows))
      slope += (count * value * first) / total
      curvature += count * value * value * (second / total - (first / total) ** 2)
    }
    best = Math.max(best, t * s - cumulant)
    if ((s - slope) ** 2 < 1e-3 * curvature) break
    if (slope < s) below = t
    else above = t
    const next = t + (s - slope) / curvature
    t = next > below && next < Math.min(above, 4 * t) ? next : Math.min(2 * t, (below + above) / 2)
  }
  return best
}

function hasHeavyTails(r: Float64Array): boolean {
  let [second, fourth] = [0, 0]
  for (let i = 0; i < r.length; i++) {
    second += r[i] * r[i]
    fourth += r[i] * r[i] * r[i] * r[i]
  }
  return (r.length * fourth) / second ** 2 > 3 + KURTOSIS_ERRORS * Math.sqrt(24 / r.length)
}

/** A fit's η, and its residuals with the roots of the weights that give them like variances. */
function pearsonResiduals(problem: Problem, fit: SparseFit) {
  const { data, likelihood } = problem
  const { eta, score, curvature } = derivativesAt(problem, fit)
  // With a shape, the curvature depends on the response, and would hide how extreme it is.
  const isRaw = likelihood !== undefined && likelihood.shape.length > 0
  const roots = curvature.map((each, at) => Math.sqrt(isRaw ? (data.weights?.[at] ?? 1) : each))
  const residuals = byEquation(
    problem,
    score.map((value, at) => value / roots[at] || 0),
  )
  return { eta, roots, residuals: residuals.map(centred) }
}

/** Of some variables, those that might rest on a few rows: the fit leaves outliers, or they could absorb some. */
export function findSuspects(problem: Problem, support: Support, fit: SparseFit): Support {
  if (pearsonResiduals(problem, fit).residuals.some(hasHeavyTails)) return support
  return support.filter((g) => {
    const { columns } = restrict(problem, [g])
    return columns.length > 1 || hasHeavyTails(centred(writeColumns(problem, columns)[0]))
  })
}

/**
 * The share of a variable's gain in ℓ that stands if the noise is like the residuals, and not like
 * the Family. One large response pays for any rare predictor that stands out in its row: under the
 * normal law that is a miracle, and among these residuals it has a chance of 1 in n.
 */
export function credibleShare(problem: Problem, withIt: Float64Array, without: SparseFit): number {
  const { eta, roots, residuals } = pearsonResiduals(problem, without)
  const effects = byEquation(
    problem,
    withIt.map((value, at) => roots[at] * (value - eta[at])),
  )
  let [claimed, credible] = [0, 0]
  for (const [m, r] of residuals.entries()) {
    const x = centred(effects[m])
    const s = (r.length * inner(x, r)) / Math.sqrt(inner(x, x) * inner(r, r))
    if (!(s > 0)) continue
    const normal = (s * s) / (2 * r.length)
    claimed += normal
    credible += hasHeavyTails(r)
      ? Math.min(normal, chernoffExponent(s, atomsOf(x), atomsOf(r), r.length))
      : normal
  }
  return claimed > 0 ? credible / claimed : 1
}
