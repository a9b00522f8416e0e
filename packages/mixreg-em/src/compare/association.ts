import { Cholesky, inner, sum } from '@vs/core/numeric'
import { chiSquareTail } from '@vs/core/tails'

/** Independent units, each with a weight. The weights add up to the size of the sample. */
export interface Units {
  readonly weights: Float64Array
  /** τ: one for each group. */
  readonly memberships: readonly Float64Array[]
  /** A number, or an indicator for each level. */
  readonly values: readonly Float64Array[]
}

/** A column that keeps less than this share of its square adds nothing to the earlier ones. */
const ALIASED = 1e-10

/** An orthonormal basis of the centred columns, each times √w. */
function orthonormalise(columns: readonly Float64Array[], weights: Float64Array): Float64Array[] {
  const basis: Float64Array[] = []
  for (const column of [
    weights.map(() => 1),
    ...columns.map((x) => x.map((each) => each - x[0])),
  ]) {
    let rest = column.map((value, i) => value * Math.sqrt(weights[i]))
    const square = inner(rest, rest)
    for (const earlier of basis) {
      const along = inner(rest, earlier)
      rest = rest.map((value, i) => value - along * earlier[i])
    }
    const length = Math.sqrt(inner(rest, rest))
    if (length ** 2 > ALIASED * square) basis.push(rest.map((value) => value / length))
  }
  return basis.slice(1)
}

/**
 * The score test that the values do not depend on the group, by Pillai's trace. With sure
 * memberships it is Pearson's χ² for levels, and the analysis of variance for a number.
 */
export function testAssociation({ weights, memberships, values }: Units) {
  const [left, right] = [memberships, values].map((each) => orthonormalise(each, weights))
  const trace = sum(left.flatMap((a) => right.map((b) => inner(a, b) ** 2)))
  const degrees = left.length * right.length
  const statistic = sum(weights) * trace
  return { statistic, degrees, p: degrees > 0 ? chiSquareTail(statistic, degrees) : 1 }
}

/**
 * Each group's mean μ_k. A unit's value is expected to be Σ τ_k μ_k, so this regresses it on the
 * memberships. Averaging within labels, or by τ, would draw the groups' means together.
 */
export function groupMeans({ weights, memberships, values }: Units) {
  const weighted = memberships.map((shares) => shares.map((share, i) => share * weights[i]))
  const factor = new Cholesky()
  weighted.forEach((own, k) => {
    const coordinates = memberships.slice(0, k).map((other) => inner(own, other))
    const square = inner(own, memberships[k])
    const remainder = square - factor.energy(coordinates)
    factor.append(coordinates, remainder > ALIASED * square ? remainder : 0)
  })
  const influence = Array.from(weights, (_, i) => factor.solve(memberships.map((each) => each[i])))
  return values.map((column) => {
    const means = factor.solve(weighted.map((own) => inner(own, column)))
    const variances = means.map(() => 0)
    influence.forEach((own, i) => {
      const residual = memberships.reduce((rest, each, k) => rest - each[i] * means[k], column[i])
      for (const [k, part] of own.entries()) variances[k] += weights[i] * (part * residual) ** 2
    })
    const orNull = (value: number, k: number) => (factor.isSkipped(k) ? null : value)
    return { means: means.map(orNull), standardErrors: variances.map(Math.sqrt).map(orNull) }
  })
}
