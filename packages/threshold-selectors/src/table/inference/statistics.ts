import { inner, sum } from '@vs/core/numeric'
import { logBetaTail } from '@vs/core/tails'
import { type Units, unitTotals } from '@vs/design'
import { axpy, dot, multiply, type Vector, type Workspace } from '@vs/kernels'
import type { Fit } from '../fit/fit'
import { factorIndependent } from '../independent'
import { crossings } from '../lists'
import { resampledScore } from './saddlepoint'
import { productsWith, projectionOn, type Span } from './span'

/** Log p-values, not yet adjusted. */
export interface LogPValues {
  /** If the rows' variances are equal. It is the sharper guide to which block is best. */
  readonly plain: number
  /** Whatever they are. It decides whether a block passes. */
  readonly guarded: number
}

export const NO_EVIDENCE: LogPValues = { plain: 0, guarded: 0 }

/** Fewer subjects than this, or than twice a block's size, cannot vouch for its variance. */
const FEWEST_SUBJECTS = 10
/** Above this log p-value no block passes, and the far tail is of no interest. */
export const UNREMARKABLE = -3

/** g′V⁻¹g, where V = Σ vv′ for v = e ⊗ z, over the rows or over the subjects' totals. */
function sandwich(
  space: Workspace,
  errors: readonly Vector[],
  z: Span,
  sums: readonly number[],
  subjects?: Units,
): number {
  const pairs = crossings([errors, z.vectors])
  const [product, work] = [space.vector(errors[0].length), space.vector(errors[0].length)]
  const productAt = (j: number) => {
    multiply(space, pairs[j][0], pairs[j][1], product)
    return product
  }
  const totals = subjects && pairs.map((_, j) => unitTotals(subjects, productAt(j)))
  // The products are never all held: `work` is v_j times the errors of v_i.
  let held: [Vector, number] | undefined
  const entry = (i: number, j: number) => {
    if (totals) return inner(totals[i], totals[j])
    const [error, values] = pairs[i]
    if (held?.[0] !== error || held[1] !== j) multiply(space, productAt(j), error, work)
    held = [error, j]
    return dot(space, work, values)
  }
  const ridge = 1e-12 * product.length
  const { factor, kept } = factorIndependent(
    pairs.length,
    (i, j) => entry(i, j) + (i === j ? ridge : 0),
    0,
  )
  return factor.energy(kept.map((k) => sums[k]))
}

/** Satterthwaite's degrees of freedom, for a function that varies partly between the subjects. */
function freedomAmong(
  subjects: Units,
  direction: Vector,
  freedom: number,
  members: number,
): number {
  const totals = unitTotals(subjects, direction)
  const between = sum(totals.map((total, unit) => total ** 2 / subjects.sizes[unit]))
  const share = between / inner(direction, direction)
  const { length } = totals
  return (
    1 /
    (share ** 2 / Math.max(1, length - 1 - members) +
      (1 - share) ** 2 / Math.max(1, freedom - length))
  )
}

/** log P(qF > energy), for F with q and ν − q degrees of freedom. */
function logFisherTail(energy: number, degrees: number, freedom: number): number {
  const rest = freedom - degrees
  return rest > 0
    ? logBetaTail(energy / (energy + rest), degrees / 2, rest / 2, rest / (energy + rest))
    : 0
}

export interface NumericTest {
  /** ν, before the block. */
  readonly freedom: number
  /** The scores' variance on the rows that take part, over that on all the rows. */
  readonly noise: number
  /**
   * Whether the sandwich takes the rows' variances from the scores less the block's effect. With the
   * scores as they are, it cannot exceed the number of rows that a block touches.
   */
  readonly isWald: boolean
}

/** The weakest of three tests of a block against one response: F, the sandwich, and the saddlepoint. */
export function testNumeric(
  fit: Fit,
  z: Span,
  score: Vector,
  { freedom, noise, isWald }: NumericTest,
): LogPValues {
  const { space, terms, members } = fit
  const degrees = z.vectors.length
  const effect = projectionOn(space, z, score)
  const total = dot(space, score, score)
  const share = Math.min(dot(space, effect, effect) / total / noise, 1 - Number.EPSILON)
  if (!(share > 0)) return NO_EVIDENCE
  const energyOf = (explained: number) =>
    ((freedom - degrees) * explained) / Math.max(1 - explained, Number.EPSILON)
  const subjects = terms.map?.subjects
  const effective = subjects ? freedomAmong(subjects, effect, freedom, members.length) : freedom
  const plain = logFisherTail(energyOf(share), degrees, effective)
  if (plain > UNREMARKABLE) return { plain, guarded: plain }

  const errors = space.copy(score)
  if (isWald) axpy(space, -1, effect, errors)
  const count = subjects?.sizes.length ?? 0
  const clusters = count >= Math.max(FEWEST_SUBJECTS, 2 * degrees) ? subjects : undefined
  const robust = sandwich(space, [errors], z, productsWith(space, z, score), clusters)
  const units = clusters ? count : terms.rowCount
  const left = clusters ? Math.min(effective, count - 1) : effective
  const energy =
    ((left - degrees) * robust) / Math.max(isWald ? units : units - robust, Number.EPSILON)

  const normal = Math.sqrt(freedom * share)
  const resampled = resampledScore(effect, score, normal)
  const skewed =
    resampled < normal
      ? logFisherTail(energyOf(resampled ** 2 / freedom), degrees, effective)
      : plain
  return { plain, guarded: Math.max(plain, logFisherTail(energy, degrees, left), skewed) }
}

/** Against several responses at once: Pillai's trace, guarded by the sandwich. It gives up above a log p of `needed`. */
export function testJointly(fit: Fit, z: Span, e: Span, noise: number, needed: number): LogPValues {
  const { space, terms } = fit
  const subjects = terms.map?.subjects
  const units = subjects?.sizes.length ?? terms.rowCount
  const degrees = z.vectors.length * e.vectors.length
  const sums = e.vectors.map((score) => productsWith(space, z, score))
  const coordinates = sums.map((each) => z.factor.forward([...each]))
  const trace =
    sum(z.vectors.map((_, k) => e.factor.energy(coordinates.map((each) => each[k])))) / noise
  const rank = Math.min(z.vectors.length, e.vectors.length)
  const logTail = (value: number, freedom: number) =>
    freedom > degrees
      ? logBetaTail(
          Math.min(value / rank, 1 - Number.EPSILON),
          degrees / 2,
          (rank * freedom - degrees) / 2,
        )
      : 0
  const plain = logTail(trace, fit.freedom)
  if (plain > needed) return NO_EVIDENCE
  const robust = sandwich(space, e.vectors, z, sums.flat(), subjects)
  return {
    plain,
    guarded: Math.max(plain, logTail(robust / units, Math.min(fit.freedom, units - 1))),
  }
}
