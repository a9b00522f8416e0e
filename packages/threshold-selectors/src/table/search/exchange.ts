import { type Structure, withMore } from '../fit/structure'
import { SINGLES } from '../screen/kinds'
import { relatedColumns } from '../screen/related'
import { newcomers } from '../screen/shortlist'
import type { Search } from './search'
import { isNeeded, type Trial } from './trial'

/** Fits whose costs differ by less are equally good: rounding must not choose between copies. */
const SAME_COST = 0.1
/** The largest adjusted log p-value of a column that is worth a try. */
const NEAR_MISS = Math.log(5)

/** No test can tell a member from its stand-ins, so the one that gives the best fit stays. */
export function oneForOne(search: Search, trial: Trial): Structure | undefined {
  const { examiner } = search
  const { column, rival } = trial
  const twins = trial.standIns.filter((twin) => search.isNew(trial.plus(twin).members))
  if (!rival || twins.length === 0) return undefined
  const noises = examiner.withFit(trial.plus(column), [column], (fit) => fit.noises)
  const [present, ...costs] = [column, ...twins].map((each) =>
    examiner.withFit(trial.plus(each), [each], (fit) => fit.cost(noises)),
  )
  const least = Math.min(...costs) + SAME_COST
  if (least >= present) return undefined
  const twin = twins[costs.findIndex((cost) => cost < least)]
  return search.grow([{ ...rival, columns: [...rival.columns.slice(0, -1), twin] }], trial.others)
}

/** A member that is a blend of two columns, its rival and one more, yields to them. */
export function twoForOne(search: Search, trial: Trial): Structure | undefined {
  const { examiner } = search
  const { column, rival, neighbours } = trial
  if (!rival) return undefined
  const [first] = newcomers(rival)
  const open = search.openColumns(trial.plus(first)).filter((other) => neighbours.includes(other))
  if (open.length === 0) return undefined
  const block = examiner.withFit(trial.plus(first), [first], (fit) => examiner.firstNear(fit, open))
  if (!block) return undefined
  const [second] = newcomers(block)
  const needs = (one: number, ...given: number[]) =>
    isNeeded(examiner, one, trial.plus(...given), given)
  const yields =
    !needs(column, first, second) && needs(first, second, column) && needs(second, first, column)
  return yields ? search.grow([rival, block], trial.others) : undefined
}

/** Correlated columns of opposite effects hide each other, so the nearest miss is given a try. */
export function maskedPair(search: Search): Structure | undefined {
  const { examiner, structure } = search
  const miss = examiner.withFit(structure, [], (fit) =>
    examiner.bestNear(fit, SINGLES, examiner.outside(fit), NEAR_MISS),
  )
  if (!miss) return undefined
  // The screen takes the rows to be equally noisy, and so can pass over a column that is no miss at all.
  if (miss.passes) return search.grow([miss])
  const [first] = newcomers(miss)
  const tried = withMore(structure, [first])
  const related = relatedColumns(examiner.screen, first)
  const open = search.openColumns(tried).filter((other) => related.includes(other))
  if (open.length === 0) return undefined
  const block = examiner.withFit(tried, [first], (fit) => examiner.bestNear(fit, SINGLES, open))
  const second = block ? newcomers(block) : []
  return block && isNeeded(examiner, first, withMore(structure, second), second)
    ? search.grow([miss, block])
    : undefined
}
