import { range } from '@vs/core/numeric'
import { chiSquareQuantile } from '@vs/core/tails'
import { frameOf } from '../data/frame'
import type { Study } from '../data/study'
import { writeDistances } from '../em/density'
import type { Fit } from './fit'

/** The chance that a table with Gaussian noise has any row flagged. */
const FALSE_OUTLIER = 0.01

/** Each row's squared distance from the group that it fits best. */
export function distancesToNearest(study: Study, fit: Fit): Float64Array {
  const frame = frameOf(study)
  const responses = range(study.responses.length)
  const nearest = new Float64Array(study.weights.length).fill(Infinity)
  for (const component of fit.components) {
    writeDistances(frame, component, responses)
    for (let row = 0; row < nearest.length; row++)
      nearest[row] = Math.min(nearest[row], frame.distances[row])
  }
  return nearest
}

export const outlierLimit = ({ weights, responses }: Study) =>
  chiSquareQuantile(FALSE_OUTLIER / weights.length, responses.length)

/** The rows that Gaussian noise of any group's scale would not give; worst first. */
export function farRows(study: Study, fit: Fit): number[] {
  const [nearest, limit] = [distancesToNearest(study, fit), outlierLimit(study)]
  const rows: number[] = []
  for (let row = 0; row < nearest.length; row++) if (nearest[row] > limit) rows.push(row)
  return rows.sort((a, b) => nearest[b] - nearest[a])
}
