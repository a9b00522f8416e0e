import { type Candidate, type Criterion, checkOptionNames, createSpec, type Sample } from '@vs/core'
import { checkCandidates, fallbackPenalty, type ModelSize, penalise, toModels } from './candidates'
import { estimateJump } from './dimension-jump'
import type { NoOptions } from './information'
import { bestOfEachShape, FEWEST_SHAPES, frontier, type ModelRow, OPTIMAL_FACTOR } from './models'
import { isStraight, measureTail, reachesPast } from './regime'
import { type FittedLine, lineThrough } from './robust-line'
import { jumpView, slopeView } from './views'

const MOST_BEND = 1.5
const LABELS = { pen: 'dimension + 2 log multiplicity', fit: 'log-likelihood' }

/** Theorem 4.1 counts supports of size j by (4e·pq/j)^j: four times the binomial's share a pick. */
const LOG_COST_OF_PICK = Math.log(4)

/** The least that the guarded criterion charges: (D/2) log n + c + j log 4. */
export function guardPenalty(size: ModelSize, sample: Sample): number {
  return fallbackPenalty(size, sample) + (size.picks ?? 0) * LOG_COST_OF_PICK
}

const shape = ({ dimension, logMultiplicity = 0 }: Candidate) => dimension + 2 * logMultiplicity

function calibrate(
  sorted: readonly ModelRow[],
  floor: ModelRow,
): { regime: string; line?: FittedLine } {
  const through = frontier(sorted).filter(({ pen }) => pen > floor.pen)
  if (through.length < FEWEST_SHAPES) return { regime: 'too-few-models' }
  if (!reachesPast(frontier(sorted), floor)) return { regime: 'too-short' }
  if (!isStraight(measureTail(through), MOST_BEND)) return { regime: 'curved' }
  return { regime: 'linear', line: lineThrough(through) }
}

/** The default: −ℓ + max(2κ(D + 2c), (D/2) log n + c). */
export function guardedSlope(options: NoOptions = {}): Criterion {
  checkOptionNames('guarded', options, [])
  return {
    spec: createSpec('guarded', options),
    choose(candidates, sample) {
      checkCandidates(candidates, sample)
      const models = toModels(candidates, shape, shape)
      const sorted = bestOfEachShape(models)
      const floor = models[penalise(candidates, sample, guardPenalty).best]
      const { regime, line } = calibrate(sorted, floor)
      const constant = OPTIMAL_FACTOR * (line?.slope ?? 0)
      const { scores, best } = penalise(candidates, sample, (each) =>
        Math.max(constant * shape(each), guardPenalty(each, sample)),
      )
      return {
        id: candidates[best].id,
        scores,
        diagnostics: {
          rule: line ? 'slope' : 'ebic',
          regime,
          slope: line?.slope ?? null,
          ebicChoice: floor.model,
        },
        warnings: [],
        views: [
          slopeView(sorted, models[best], LABELS, line),
          ...jumpView(estimateJump(sorted, OPTIMAL_FACTOR), constant),
        ],
      }
    },
  }
}
