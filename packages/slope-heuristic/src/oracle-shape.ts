import { checkNumber, type Sample } from '@vs/core'

export interface OracleConstants {
  /** B, which grows with the bounds on the coefficients and variances. Default 1. */
  readonly B?: number
  /** τ, a bound on the log-ratio of the true density to a model's. Default 1. */
  readonly tau?: number
}

export function checkConstants({ B = 1, tau = 1 }: OracleConstants): Required<OracleConstants> {
  return { B: checkNumber('B', B, { above: 0 }), tau: checkNumber('tau', tau, { min: 0 }) }
}

/**
 * The penalty of Devijver's oracle inequality (Theorem 4.1) without its unknown constant κ:
 *
 *     (D/n) [B² − log min(1, B²D/n) + max(1, τ) log(4e·pq / min(D − q², pq))]
 *
 * D − q² counts as 1 at least, and the shape is held level where the formula would fall.
 */
export function oraclePenaltyShape(
  dimension: number,
  sample: Sample,
  constants: OracleConstants = {},
): number {
  const { B, tau } = checkConstants(constants)
  const rows = checkNumber("The sample's rows", sample.rows, { min: 1 })
  const predictors = checkNumber("The sample's predictors", sample.predictors, { min: 0 })
  const responses = checkNumber("The sample's responses", sample.responses, { min: 1 })
  if (checkNumber('The dimension', dimension, { min: 0 }) === 0) return 0
  const pairs = Math.max(1, predictors * responses)
  const formula = (size: number) => {
    const entropy = B ** 2 - Math.log(Math.min(1, (B ** 2 * size) / rows))
    const support = Math.min(Math.max(1, size - responses ** 2), pairs)
    return (size / rows) * (entropy + Math.max(1, tau) * Math.log((4 * Math.E * pairs) / support))
  }
  // The formula's one peak is where D − q² leaves its floor.
  return Math.max(formula(dimension), formula(Math.min(dimension, responses ** 2 + 1)))
}
