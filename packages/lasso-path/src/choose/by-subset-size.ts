import { type Context, InputError } from '@vs/core'
import { countOf } from '@vs/core/text'
import type { PathOptions } from '../path/options'
import { traceWatched } from '../path/path'
import type { Problem } from '../path/problem'
import { type Support, withRefitter } from '../path/refitter'
import { withMemory } from '../solver/memory'
import {
  FIRST_CAP,
  HEADROOM,
  methodOf,
  type RefittedChoice,
  refitOn,
  searchOptions,
} from './by-criterion'
import { Pool } from './pool'
import { openSearch } from './search'

/** Exchanges are also tried on subsets that are larger by so many. */
const LOOK_AHEAD = 2
/** A smaller gain in ℓ may be rounding. */
const LEAST_GAIN = 1e-6

/** The subset of so many variables with the greatest likelihood that the search can find. */
export async function bySubsetSize(
  problem: Problem,
  options: PathOptions,
  size: number,
  context: Context,
): Promise<RefittedChoice> {
  const cap = FIRST_CAP + HEADROOM * size
  const { path, supports } = await traceWatched(
    problem,
    options.lambdas ? options : searchOptions(problem, options, cap),
    context,
  )
  const variables = [...new Set(supports.flat())]
  const pool = new Pool(problem, variables)
  const starts = [HEADROOM * size, problem.data.rowCount / 2].map(
    (most) => supports.findLast(({ length }) => length <= most) ?? [],
  )
  const support = withRefitter(problem, variables, (refitter) => {
    let best = {
      support: supports.findLast(({ length }) => length <= size) ?? [],
      logLikelihood: -Infinity,
    }
    for (let last: Support | undefined; last !== best.support; ) {
      last = best.support
      const { fit } = refitter.fit(last)
      const offered = pool.around(last, fit)
      const found = withMemory((allocate) => {
        const search = openSearch(problem, offered, fit, allocate)
        for (const start of starts) search.backward(start, size + LOOK_AHEAD)
        search.forward([], size + LOOK_AHEAD)
        search.forward(best.support, size)
        return search.supports().filter(({ length }) => length === size)
      })
      for (const each of found) {
        const logLikelihood = refitter.logLikelihood(each)
        if (logLikelihood > best.logLikelihood + LEAST_GAIN) best = { support: each, logLikelihood }
      }
    }
    return best.support
  })
  if (support.length !== size)
    throw new InputError(
      `subsetSize: there is no subset of ${countOf(size, 'variable')} to choose.`,
    )
  return {
    ...refitOn(problem, support),
    path,
    how: `as the best subset of ${size}, refitted by ${methodOf(problem)}`,
    views: [],
  }
}
