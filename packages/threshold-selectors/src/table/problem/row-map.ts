import { sum } from '@vs/core/numeric'
import type { Units, Whitening } from '@vs/design'
import type { Response } from './responses'

/** L: the linear map of the rows after which ordinary least squares suits weighted or related ones. */
export interface RowMap extends Pick<Whitening, 'apply' | 'applyTransposed'> {
  /** The rows of each subject, whose mapped errors may still be related. */
  readonly subjects?: Units
}

/** The whitening, and then the square roots of the weights. */
export function rowMapOf(weights?: Float64Array, whitening?: Whitening): RowMap | undefined {
  if (!weights && !whitening) return undefined
  const mean = weights ? sum(weights) / weights.length : 1
  const roots = weights?.map((weight) => Math.sqrt(weight / mean)) ?? []
  const weigh = (values: Float64Array) => {
    for (let row = 0; row < roots.length; row++) values[row] *= roots[row]
  }
  return {
    subjects: whitening?.role === 'subject' ? whitening.units : undefined,
    apply(values) {
      whitening?.apply(values)
      weigh(values)
    },
    applyTransposed(values) {
      weigh(values)
      whitening?.applyTransposed(values)
    },
  }
}

/** A mapped response has no likelihood: its score without predictors is searched as a number. */
export function mapResponse({ likelihood, ...response }: Response, map: RowMap): Response {
  const values = response.values.slice()
  map.apply(values)
  return { ...response, values }
}
