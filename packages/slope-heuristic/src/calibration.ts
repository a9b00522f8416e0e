import { checkChoice, checkNumber } from '@vs/core'
import { estimateJump, type JumpEstimate } from './dimension-jump'
import { FEWEST_SHAPES, type ModelRow, minimiser, OPTIMAL_FACTOR } from './models'
import { type FittedLine, lineThrough, REGRESSIONS, type Regression } from './robust-line'
import { estimateSlope, type SlopeEstimate, type SlopeSettings } from './slope-estimation'

export const METHODS = ['ddse', 'jump'] as const
export type Method = (typeof METHODS)[number]

const PLATEAU_SHARE = 0.15

export interface CalibrationOptions {
  /** The ratio of the penalty to the minimal penalty. Default 2. */
  readonly factor?: number
  /** How the lines are fitted. Default `bisquare`, which ignores stray models. */
  readonly regression?: Regression
  /** The share of the fits that must agree in a row. Default 0.15. */
  readonly plateauShare?: number
  /** The most lines to fit. By default all of them up to 2,000 shapes, and fewer beyond. */
  readonly maxFits?: number
}

export const CALIBRATION_OPTIONS = ['factor', 'regression', 'plateauShare', 'maxFits']

export function checkSettings(options: CalibrationOptions): SlopeSettings {
  const { factor = OPTIMAL_FACTOR, regression = 'bisquare', plateauShare = PLATEAU_SHARE } = options
  const { maxFits } = options
  if (maxFits !== undefined) checkNumber('maxFits', maxFits, { integer: true, min: FEWEST_SHAPES })
  return {
    factor: checkNumber('factor', factor, { min: 1 }),
    regression: checkChoice('regression', regression, REGRESSIONS),
    plateauShare: checkNumber('plateauShare', plateauShare, { above: 0, max: 1 }),
    maxFits,
  }
}

/** Both calibrations of one collection, and the choice of the one that was asked for. */
export interface Calibration {
  readonly sorted: readonly ModelRow[]
  readonly ddse: SlopeEstimate
  readonly jump: JumpEstimate
  /** `rough` where the method has no answer: one line through the larger half of the models. */
  readonly rule: Method | 'rough'
  /** κ, the constant of the minimal penalty. */
  readonly slope: number
  /** The multiple of the shape that is charged. */
  readonly constant: number
  /** Whether the method had enough models, and found a rising slope in them. */
  readonly sound: boolean
  readonly chosen: ModelRow
  readonly line?: FittedLine
}

/** The line through the larger half of the models, if it rises. */
function roughLine(sorted: readonly ModelRow[]): FittedLine | undefined {
  if (sorted.length < 2) return undefined
  const line = lineThrough(sorted.slice(Math.min(sorted.length >> 1, sorted.length - 2)))
  return line.slope > 0 ? line : undefined
}

/** `sorted` holds the best model of each shape. */
export function calibrate(
  sorted: readonly ModelRow[],
  method: Method | 'rough',
  settings: SlopeSettings,
): Calibration {
  const ddse = estimateSlope(sorted, settings, method === 'jump')
  const jump = estimateJump(sorted, settings.factor)
  const fit = method === 'rough' ? undefined : ddse.plateau?.fit
  const rule = method === 'ddse' && !fit ? 'rough' : method
  const line = fit ? { ...fit, through: sorted.slice(-fit.points) } : roughLine(sorted)
  const slope = rule === 'jump' ? jump.kappa : (line?.slope ?? 0)
  const constant = settings.factor * slope
  const sound = sorted.length >= FEWEST_SHAPES && rule !== 'rough' && slope > 0
  // On an exact tie the method's own arithmetic decides, so that its diagnostics agree.
  const own = rule === 'jump' ? jump : fit
  const chosen = sorted.find(({ pen }) => pen === own?.pen) ?? minimiser(sorted, constant)
  return { sorted, ddse, jump, rule, slope, constant, sound, chosen, line }
}
