import { type Criterion, checkNumber, checkOptionNames, createSpec, InputError } from '@vs/core'

/** log log n is positive from here on. */
const FEWEST_ROWS = 3

export interface HannanQuinnOptions {
  /** c in the penalty c · D · log log n. Above 1, the choice is consistent. */
  readonly factor?: number
}

/** The Hannan–Quinn criterion, whose penalty lies between AIC's and BIC's. */
export function hannanQuinn(options: HannanQuinnOptions = {}): Criterion {
  checkOptionNames('hq', options, ['factor'])
  const factor = checkNumber('factor', options.factor ?? 1.5, { above: 0 })
  return {
    spec: createSpec('hq', options),
    choose(candidates, { rows }) {
      checkNumber('The number of rows', rows, { min: FEWEST_ROWS })
      if (candidates.length === 0) throw new InputError('There is no model to choose from.')
      const price = factor * Math.log(Math.log(rows))
      const scores = candidates.map(
        ({ id, logLikelihood, dimension }) =>
          price * dimension - checkNumber(`The log-likelihood of ${id}`, logLikelihood),
      )
      const best = scores.indexOf(scores.reduce((a, b) => Math.min(a, b)))
      return { id: candidates[best].id, scores, diagnostics: { price }, warnings: [] }
    },
  }
}
