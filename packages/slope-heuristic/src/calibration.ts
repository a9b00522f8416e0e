import { checkChoice, checkNumber, countOf, type View, type Warning } from '@vs/core'
import { estimateJump, type JumpEstimate } from './dimension-jump'
import { FEWEST_SHAPES, frontier, type ModelRow, minimiser, OPTIMAL_FACTOR } from './models'
import { isStraight, measureTail, reachesPast } from './regime'
import { LineFitter, REGRESSIONS, type Regression } from './robust-line'
import { estimateSlope, type SlopeEstimate, type SlopeSettings } from './slope-estimation'
import { type FittedLine, jumpView, type Labels, plateauView, slopeView } from './views'

export const METHODS = ['ddse', 'jump'] as const
export type Method = (typeof METHODS)[number]

const PLATEAU_SHARE = 0.15
/** Chance alone often bends a short tail by less. */
const MOST_BEND = 2
const FEWEST_IN_TAIL = 5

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
  readonly chosen: ModelRow
  readonly line?: FittedLine
}

function roughLine(sorted: readonly ModelRow[]): FittedLine | undefined {
  const records = frontier(sorted)
  if (records.length < 2) return undefined
  const through = records.slice(Math.min(records.length >> 1, records.length - 2))
  return { ...new LineFitter(through).fit(0), through }
}

/** `sorted` holds the best model of each shape. */
export function calibrate(
  sorted: readonly ModelRow[],
  method: Method | 'rough',
  settings: SlopeSettings,
): Calibration {
  const ddse = estimateSlope(sorted, settings)
  const jump = estimateJump(sorted, settings.factor)
  const fit = method === 'rough' ? undefined : ddse.plateau?.fit
  const rule = method === 'ddse' && !fit ? 'rough' : method
  const line = fit ? { ...fit, through: sorted.slice(-fit.points) } : roughLine(sorted)
  const slope = rule === 'jump' ? jump.kappa : (line?.slope ?? 0)
  const constant = settings.factor * slope
  return { sorted, ddse, jump, rule, slope, constant, line, chosen: minimiser(sorted, constant) }
}

/** Why the larger models do not show the linear regime, if they do not. */
function regimeFault({ sorted, rule, slope, chosen }: Calibration): string | undefined {
  if (rule === 'rough') return 'the choice never settles as the simplest models are left out'
  if (slope <= 0) return 'the larger models fit no better than the smaller ones'
  const tail = sorted.filter(({ pen }) => pen >= chosen.pen)
  if (tail.length < FEWEST_IN_TAIL || !reachesPast(sorted, chosen)) {
    return 'it stops soon after the chosen model'
  }
  return isStraight(measureTail(tail), MOST_BEND)
    ? undefined
    : 'the fit of the larger models does not follow a straight line'
}

export function notLinear(fault: string): Warning {
  return {
    code: 'no-linear-regime',
    message: `The collection has not reached its linear regime: ${fault}. Add larger models, and leave out failed or saturated fits.`,
  }
}

/** The reasons to doubt a calibration. `knownFault` is one that only the caller can see. */
export function doubts(calibration: Calibration, knownFault?: string): Warning[] {
  const { sorted, ddse, jump, rule } = calibration
  if (sorted.length < FEWEST_SHAPES) {
    const message = `The collection has ${countOf(sorted.length, 'distinct size')} of model, and calibrating a slope takes ${FEWEST_SHAPES}.`
    return [{ code: 'too-few-models', message }]
  }
  const fault = regimeFault(calibration) ?? knownFault
  const warnings = fault ? [notLinear(fault)] : []
  if (ddse.plateau && ddse.plateau.fit.model !== jump.model) {
    warnings.push({
      code: 'calibrations-disagree',
      message: `The two calibrations disagree: slope estimation chooses "${ddse.plateau.fit.model}" and the dimension jump "${jump.model}".`,
    })
  }
  if (rule === 'jump' && jump.tied) {
    const message = 'Several dimension jumps are equally large; the one at the largest κ was used.'
    warnings.push({ code: 'tied-jumps', message })
  }
  return warnings
}

export function calibrationViews(calibration: Calibration, labels: Labels): View[] {
  const { sorted, chosen, line, jump, ddse, constant } = calibration
  return [
    slopeView(sorted, chosen, labels, line),
    ...jumpView(jump, constant),
    ...(sorted.length < FEWEST_SHAPES ? [] : [plateauView(ddse)]),
  ]
}
