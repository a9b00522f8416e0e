import { dimensionJump, oracleShape, slopeEstimation } from './calibrated'
import { guardedSlope } from './guarded'
import { aic, bic, extendedBic, icl } from './information'

export type { OracleOptions } from './calibrated'
export type { CalibrationOptions, Method } from './calibration'
export type { ModelSize } from './candidates'
export type { JumpEstimate, PathStep } from './dimension-jump'
export { guardPenalty } from './guarded'
export { type SlopeChoice, type SlopeHeuristicOptions, slopeHeuristic } from './heuristic'
export type { ExtendedBicOptions } from './information'
export type { ModelRow } from './models'
export { type OracleConstants, oraclePenaltyShape } from './oracle-shape'
export type { Line, Regression } from './robust-line'
export type { Plateau, SlopeEstimate, SlopeFit } from './slope-estimation'
export { aic, bic, dimensionJump, extendedBic, guardedSlope, icl, oracleShape, slopeEstimation }

/** The built-in criteria, by the names that their Specs carry. */
export const criteria = {
  guarded: guardedSlope,
  slope: slopeEstimation,
  jump: dimensionJump,
  oracle: oracleShape,
  bic,
  aic,
  ebic: extendedBic,
  icl,
}
