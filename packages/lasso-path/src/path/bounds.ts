import { type Dataset, InputError } from '@vs/core'
import { spreadOver } from './by-predictor'
import type { PathOptions } from './options'

/** For each predictor, the bounds on its coefficients in the user's units. */
export interface Limits {
  readonly lower: Float64Array
  readonly upper: Float64Array
}

/**
 * One number for all applies to the numeric predictors: the effects of levels have no natural sign.
 * Only a text column of two levels, which has one coefficient, may be bounded by name.
 */
export function boundsOf(data: Dataset, options: PathOptions): Limits | undefined {
  if (options.lower === undefined && options.upper === undefined) return undefined
  const side = (name: 'lower' | 'upper', open: number) => {
    const given = options[name]
    const limits = spreadOver(name, data.predictorNames, given, open)
    for (const [j, { levels, name: column }] of data.predictors.entries()) {
      if (!levels || limits[j] === open) continue
      if (typeof given === 'number') limits[j] = open
      else if (levels.length > 2)
        throw new InputError(
          `${name}: "${column}" has ${levels.length} levels, which cannot be bounded.`,
        )
    }
    const areScaled = data.responses.length > 1 && options.standardizeResponses !== false
    if (areScaled && limits.some((each) => each !== 0 && each !== open)) {
      throw new InputError(`${name}: with several standardised responses, a bound can only be 0.`)
    }
    return limits
  }
  return { lower: side('lower', -Infinity), upper: side('upper', Infinity) }
}
