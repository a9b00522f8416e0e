import {
  type Candidate,
  type Criterion,
  checkChoice,
  checkOptionNames,
  createSpec,
  type Sample,
  type Spec,
} from '@vs/core'
import {
  CALIBRATION_OPTIONS,
  type CalibrationOptions,
  calibrate,
  checkSettings,
  METHODS,
  type Method,
} from './calibration'
import { checkCandidates, fallbackPenalty, penalise, toModels } from './candidates'
import { doubts } from './doubts'
import { bestOfEachShape } from './models'
import { checkConstants, type OracleConstants, oraclePenaltyShape } from './oracle-shape'
import { reachesPast } from './regime'
import { calibrationViews } from './views'

/** A penalty up to a constant. */
interface Shape {
  readonly label: string
  of(candidate: Candidate, sample: Sample): number
}

const DIMENSION: Shape = { label: 'dimension', of: ({ dimension }) => dimension }

/** A criterion that charges twice the slope of ℓ against a shape. */
function calibratedPenalty(spec: Spec, method: Method, shape: Shape): Criterion {
  const settings = checkSettings(spec.options)
  const labels = { pen: shape.label, fit: 'log-likelihood' }
  return {
    spec,
    choose(candidates, sample) {
      checkCandidates(candidates, sample)
      const models = toModels(candidates, (each) => shape.of(each, sample))
      const sorted = bestOfEachShape(models)
      const calibration = calibrate(sorted, method, settings)
      const { sound, slope, constant, ddse, jump } = calibration
      const fallback = penalise(candidates, sample, fallbackPenalty)
      const { scores, best } = sound
        ? penalise(candidates, sample, (each) => constant * shape.of(each, sample))
        : fallback
      const warnings = doubts(
        calibration,
        reachesPast(sorted, models[fallback.best])
          ? undefined
          : 'even its larger models gain more than the extended BIC charges',
      )
      if (!sound) {
        const { code, message } = warnings[0]
        warnings[0] = { code, message: `${message} The extended BIC made the choice.` }
      }
      return {
        id: candidates[best].id,
        scores,
        diagnostics: {
          rule: sound ? method : 'ebic',
          slope: sound ? slope : null,
          ddseChoice: ddse.plateau?.fit.model ?? null,
          jumpChoice: jump.model,
          ebicChoice: candidates[fallback.best].id,
        },
        warnings,
        views: calibrationViews(calibration, labels, sound ? undefined : models[best]),
      }
    },
  }
}

/** The paper's rule, −ℓ + 2κD, with κ the slope of ℓ over the larger models. */
export function slopeEstimation(options: CalibrationOptions = {}): Criterion {
  checkOptionNames('slope', options, CALIBRATION_OPTIONS)
  return calibratedPenalty(createSpec('slope', options), 'ddse', DIMENSION)
}

/** The paper's rule, −ℓ + 2κD, with κ the penalty at which the chosen dimension falls most. */
export function dimensionJump(options: CalibrationOptions = {}): Criterion {
  checkOptionNames('jump', options, CALIBRATION_OPTIONS)
  return calibratedPenalty(createSpec('jump', options), 'jump', DIMENSION)
}

export interface OracleOptions extends OracleConstants, CalibrationOptions {
  /** How κ is calibrated. Default `ddse`. */
  readonly method?: Method
}

/** The slope heuristic on {@link oraclePenaltyShape}. The Sample must give p and q. */
export function oracleShape(options: OracleOptions = {}): Criterion {
  checkOptionNames('oracle', options, ['B', 'tau', 'method', ...CALIBRATION_OPTIONS])
  const constants = checkConstants(options)
  const method = checkChoice('method', options.method ?? 'ddse', METHODS)
  return calibratedPenalty(createSpec('oracle', options), method, {
    label: 'oracle penalty shape',
    of: ({ dimension }, sample) => sample.rows * oraclePenaltyShape(dimension, sample, constants),
  })
}
