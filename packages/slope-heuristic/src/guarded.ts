import {
  type Candidate,
  type Criterion,
  checkOptionNames,
  createSpec,
  type Sample,
  type Warning,
} from '@vs/core'
import { formatNumber } from '@vs/core/text'
import { checkCandidates, fallbackPenalty, type ModelSize, penalise, toModels } from './candidates'
import type { NoOptions } from './information'
import { bestOfEachShape, FEWEST_SHAPES, frontier, type ModelRow, OPTIMAL_FACTOR } from './models'
import { fitHalves, isStraight, reachesPast } from './regime'
import type { FittedLine } from './robust-line'
import { slopeView } from './views'

// Real but fading effects also trace a line for a while, so overruling the floor takes a long,
// straight one.
const REACH = 4
const MOST_BEND = 1.25

/** Under a correct likelihood, chance gains up to about D/2 + c, which the floor pays for. */
const CHANCE_SLOPE = 0.5

/** Theorem 4.1 counts the supports of size j by (4e·pq/j)^j: the binomial's bound times 4^j. */
const LOG_COST_OF_PICK = Math.log(4)

const LABELS = { pen: 'dimension + 2 log multiplicity', fit: 'log-likelihood' }

/**
 * The least that the guarded criterion charges: (D/2) log n + c + j log 4, for j `picks`, all
 * times the `smallSampleFactor`.
 */
export function guardPenalty(size: ModelSize, sample: Sample): number {
  const { picks = 0, smallSampleFactor = 1 } = size
  return smallSampleFactor * (fallbackPenalty(size, sample) + picks * LOG_COST_OF_PICK)
}

const shape = ({ dimension, logMultiplicity = 0 }: Candidate) => dimension + 2 * logMultiplicity

type Regime = 'linear' | 'too-few-models' | 'too-short' | 'curved'

/** The slope of the best models beyond the floor's choice, if they show one. */
function slopeBeyond(
  sorted: readonly ModelRow[],
  floor: ModelRow,
): { regime: Regime; line?: FittedLine } {
  const records = frontier(sorted)
  const tail = records.filter(({ pen }) => pen > floor.pen)
  if (tail.length < FEWEST_SHAPES) return { regime: 'too-few-models' }
  if (!reachesPast(records, floor, REACH)) return { regime: 'too-short' }
  const halves = fitHalves(tail)
  if (!isStraight(halves, MOST_BEND)) return { regime: 'curved' }
  // Leftover bias and near-saturated fits both steepen a line, so the flatter half is the truer.
  const [earlier, later] = halves
  return { regime: 'linear', line: earlier.slope < later.slope ? earlier : later }
}

function overruled(chosen: Candidate, floor: Candidate): Warning[] {
  if (chosen === floor) return []
  const message = `Larger models keep gaining at a steady rate, so the penalty was raised: the chosen model has ${formatNumber(chosen.dimension)} parameters, where the least penalty would give ${formatNumber(floor.dimension)}. There may be many weak effects, or noise that the model does not describe.`
  return [{ code: 'penalty-raised', message }]
}

/**
 * The default criterion: −ℓ + max(2κ(D + 2c), {@link guardPenalty}). κ is the slope of ℓ against
 * D + 2c, and counts only if the collection is clearly linear, and steeper than chance.
 */
export function guardedSlope(options: NoOptions = {}): Criterion {
  checkOptionNames('guarded', options, [])
  return {
    spec: createSpec('guarded', options),
    penalty: guardPenalty,
    choose(candidates, sample) {
      checkCandidates(candidates, sample)
      const models = toModels(candidates, shape, shape)
      const sorted = bestOfEachShape(models)
      const floor = penalise(candidates, sample, guardPenalty).best
      const { regime, line } = slopeBeyond(sorted, models[floor])
      const constant = line && line.slope > CHANCE_SLOPE ? OPTIMAL_FACTOR * line.slope : 0
      const { scores, best } = penalise(candidates, sample, (each) =>
        Math.max(constant * shape(each), guardPenalty(each, sample)),
      )
      return {
        id: candidates[best].id,
        scores,
        diagnostics: {
          rule: constant > 0 ? 'slope' : 'floor',
          regime,
          slope: line?.slope ?? null,
          floorChoice: candidates[floor].id,
        },
        warnings: overruled(candidates[best], candidates[floor]),
        views: [slopeView(sorted, models[best], LABELS, line)],
      }
    },
  }
}
