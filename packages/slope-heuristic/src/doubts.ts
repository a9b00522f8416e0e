import type { Warning } from '@vs/core'
import { countOf } from '@vs/core/text'
import type { Calibration } from './calibration'
import { FEWEST_SHAPES } from './models'
import { fitHalves, isStraight, reachesPast } from './regime'

/** Generous, since chance alone bends a short tail. */
const MOST_BEND = 2
const FEWEST_IN_TAIL = 5

/** Why the larger models do not show the linear regime, if they do not. */
function regimeFault({ sorted, rule, slope, chosen }: Calibration): string | undefined {
  if (rule === 'rough') return 'the choice never settles as the simplest models are left out'
  if (slope <= 0) return 'the larger models fit no better than the smaller ones'
  const tail = sorted.filter(({ pen }) => pen >= chosen.pen)
  if (tail.length < FEWEST_IN_TAIL || !reachesPast(sorted, chosen)) {
    return 'it stops soon after the chosen model'
  }
  return isStraight(fitHalves(tail), MOST_BEND)
    ? undefined
    : 'the fit of the larger models does not follow a straight line'
}

/** The reasons to doubt a calibration. `knownFault` is one that only the caller can see. */
export function doubts(calibration: Calibration, knownFault?: string): Warning[] {
  const { sorted, ddse, jump, rule } = calibration
  if (sorted.length < FEWEST_SHAPES) {
    const message = `The collection has ${countOf(sorted.length, 'distinct size')} of model, and calibrating a slope takes ${FEWEST_SHAPES}.`
    return [{ code: 'too-few-models', message }]
  }
  const fault = regimeFault(calibration) ?? knownFault
  const warnings: Warning[] = []
  if (fault) {
    warnings.push({
      code: 'no-linear-regime',
      message: `The collection has not reached its linear regime: ${fault}. Add larger models, and leave out failed or saturated fits.`,
    })
  }
  if (ddse.plateau && ddse.plateau.fit.pen !== jump.pen) {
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
