import type { Context, Warning } from '@vs/core'
import { listNames } from '@vs/core/text'
import { predictorOf } from '../path/predictor'
import type { Problem } from '../path/problem'
import { freedomOf, type Support, sizeOf, withRefitter } from '../path/refitter'
import { predictorsOf } from '../path/variables'
import { Collection } from './collection'
import { credibleShare, findSuspects } from './heavy-tails'
import { type Rule, SPARE_VARIABLES, SupportSearch } from './support-search'

/** Elimination also starts from a support that is this large. */
const GENEROUS_SUPPORT = 100
/** Among many effects, few pay their own price. One is doubted only if it loses this much. */
const MOSTLY_CREDIBLE = 0.6
/** A choice is tested against the fit on every variable if that leaves so many rows, and is cheap. */
const SPARE_ROWS = 3
const WIDEST_FULL_FIT = 300

const MANY_EFFECTS: Warning = {
  code: 'many-effects',
  message:
    'So many predictors matter that smaller models mistake them for noise, and were ruled out by an F test. With this few rows for each, weaker ones may be missing.',
}

/** Beyond half the rows, an unpenalised fit says more about the noise than about the support. */
export const mostFreedom = (problem: Problem) =>
  Math.max(0, Math.floor((Math.round(Math.min(problem.data.rowCount, sizeOf(problem))) - 1) / 2))

/** The support of every variable, if it can be fitted. It was not picked, so it may be large. */
function fullSupports(problem: Problem, { prune, isBounded }: Rule): Support[] {
  const { data, factors, responses, likelihood } = problem
  if (!prune || isBounded || likelihood || factors.length > WIDEST_FULL_FIT) return []
  const room = Math.min(data.rowCount, sizeOf(problem)) - responses.length - SPARE_ROWS
  const full = [...factors.keys()]
  return freedomOf(problem, full) <= Math.min(room, WIDEST_FULL_FIT) ? [full] : []
}

/** The chosen variables that would not pay their price if the noise were like the residuals. */
function findIncredible(
  problem: Problem,
  collection: Collection,
  support: Support,
  enough: number,
) {
  const { family, factors, data } = problem
  const price = collection.price(support)
  // The likelihood of classes is exact, and Cox's depends on ranks alone.
  if (price === undefined || family.isRelative || (family.isCategorical && !data.trials)) return []
  const { refitter } = collection
  const logLikelihood = refitter.logLikelihood(support)
  const { fit } = refitter.fit(support)
  const eta = predictorOf(problem, fit)
  return findSuspects(problem, support, fit).filter((g) => {
    if (factors[g] === 0) return false
    const rest = support.filter((other) => other !== g)
    const share = credibleShare(problem, eta, refitter.fit(rest).fit)
    const gain = () => logLikelihood - refitter.logLikelihood(rest)
    return share < enough && share * gain() < price - (collection.price(rest) ?? 0)
  })
}

function outlierWarnings(problem: Problem, barred: ReadonlySet<number>): Warning[] {
  const names = listNames([...barred].flatMap((g) => predictorsOf(problem, g)))
  const message = `Left out, as the evidence for each is a few extreme responses that chance could have put there: ${names}.`
  return barred.size > 0 ? [{ code: 'outliers', message }] : []
}

/**
 * Lets a Criterion choose among a path's supports, each refitted without a penalty. On correlated
 * columns false variables often enter before the last true one, so that no support of the path is
 * right. A best-subset search among the path's variables mends that.
 */
export function chooseSupport(
  problem: Problem,
  all: readonly Support[],
  rule: Rule,
  context: Context,
) {
  const forced = [...problem.factors.keys()].filter((g) => problem.factors[g] === 0)
  const most = Math.max(mostFreedom(problem), freedomOf(problem, forced))
  const supports = [forced, ...all.filter((each) => freedomOf(problem, each) <= most)]
  const full = fullSupports(problem, rule)
  return withRefitter(problem, [...new Set([...supports, ...full].flat())], async (refitter) => {
    const collection = new Collection(problem, refitter, rule.criterion)
    const search = new SupportSearch(problem, collection, supports, rule)
    await search.offer(supports, SPARE_VARIABLES, context)
    const generous = Math.max(GENEROUS_SUPPORT, 2 * collection.choose().support.length)
    let starts = [supports.findLast(({ length }) => length <= generous) ?? forced]
    for (; ; starts = []) {
      let chosen = await search.settle(starts, most, context)
      // Among many effects, each is weak beside the noise that the others make while they are left
      // out, so a penalty that is fixed in advance can stop far too soon.
      const isFixed = collection.price(chosen.support) !== undefined && !problem.likelihood
      const rivals = collection.barred.size > 0 ? [] : full
      const isRefuted = isFixed && collection.challenge(chosen.support, rivals)
      if (isRefuted) {
        for (const support of rivals) collection.add(support)
        chosen = await search.settle(rivals, Infinity, context)
      }
      const doubtful = findIncredible(
        problem,
        collection,
        chosen.support,
        isRefuted ? MOSTLY_CREDIBLE : 1,
      )
      if (doubtful.length > 0) {
        collection.bar(doubtful, chosen.support)
        continue
      }
      const notes = [
        ...(isRefuted ? [MANY_EFFECTS] : []),
        ...outlierWarnings(problem, collection.barred),
      ]
      return { ...chosen, warnings: [...chosen.choice.warnings, ...notes] }
    }
  })
}
