import type { Structure } from '../em/component'
import { BUDGET, effortOf, workOf } from './effort'
import { byMerit, expand, type Fit, type Fitted, fitFrom, Incumbent, isSound } from './fit'
import { formNeighbours, type Neighbour, richerNeighbours, supportNeighbours } from './proposals'
import { rematchLevels } from './rematch'
import { penaltyOf, picksWhole, type Search } from './size'
import { canSupport } from './soundness'
import { isDiffuse, keyOf } from './structure'

/** A step must gain this much, so that rounding error cannot choose one. */
const LEAST_GAIN = 1e-3
const MOST_REFITS = 400
/** This far behind its rival, a climb ends after a few refits that do not close a tenth of the gap. */
const HOPELESS = 15
const LAST_CHANCES = 5

export interface Climb {
  readonly from: Fit
  /** Where it starts; by default at `from`'s own. */
  readonly structure?: Structure
  /** What may change: everything by default. */
  readonly reach?: 'lines' | 'curves' | 'whole' | 'form' | 'nothing'
  /** The score of the best model with any number of groups. */
  readonly rival?: number
  /** The objective short of which the first fit may give up. */
  readonly target?: number
  /** The most EM iterations in a refit. */
  readonly iterations?: number
}

type Neighbourhood = (search: Search, present: Fitted) => Neighbour[]

const isTied = ({ study }: Search, { fit: { structure } }: Fitted) =>
  structure.ranks !== undefined || (isDiffuse(study, structure) && structure.support.length > 2)

const single: Neighbourhood = (search, present) =>
  isTied(search, present) ? [] : supportNeighbours(search, present, { isJoint: false })
const joint: Neighbourhood = (search, present) =>
  picksWhole(search, present.fit.structure)
    ? supportNeighbours(search, present, { isJoint: true })
    : []

const curved: Neighbourhood = (search, present) =>
  supportNeighbours(search, present, { outsiders: 'curves' })

const NEIGHBOURHOODS = {
  all: [single, joint, richerNeighbours],
  lines: [single, joint],
  curves: [curved, single],
  whole: [formNeighbours, joint],
  form: [formNeighbours],
  nothing: [],
}

/** Local search for one number of groups. It takes the first neighbour that lowers the score, and returns every model that it fits. */
export function climb(
  search: Search,
  { from, structure: start = from.structure, reach, rival = Infinity, iterations, target }: Climb,
): Fit[] {
  const stopFor = (structure: Structure) => ({
    ...effortOf(search, structure).refit,
    ...(iterations && { iterations }),
  })
  const opening = stopFor(start)
  const first = fitFrom(search, expand(search, from), start, {
    ...opening,
    target,
    iterations: 2 * opening.iterations,
  })
  if (!first) return []
  const incumbent = new Incumbent(search, first)
  const fits = new Map<string, Fit | undefined>([[keyOf(start), first.fit]])
  let [work, wasted] = [0, 0]
  const hasBudget = () =>
    fits.size <= MOST_REFITS &&
    wasted < LAST_CHANCES &&
    (work < BUDGET.climb || fits.size <= LAST_CHANCES)

  function improves({ structure }: Neighbour): boolean {
    const key = keyOf(structure)
    if (fits.has(key) || !hasBudget() || !canSupport(search, structure)) return false
    const { fit: best } = incumbent.present
    const needed = isSound(best)
      ? penaltyOf(search, structure, best.sizes, best.entropy) - best.score - best.refund
      : undefined
    const fit = incumbent.attempt(
      structure,
      { ...stopFor(structure), target: needed },
      (next) => byMerit({ ...next, score: next.score + LEAST_GAIN }, best) < 0,
    )
    fits.set(key, fit)
    work += ((fit?.iterations ?? 1) + 2) * workOf(search, structure)
    const gap = best.score - rival
    if (gap > HOPELESS && !(best.score - incumbent.present.fit.score > gap / 10)) wasted++
    return incumbent.present.fit === fit
  }

  const neighbourhoods = NEIGHBOURHOODS[reach ?? 'all']
  for (let turn = 0, idle = 0; idle++ < neighbourhoods.length; turn++) {
    const neighboursOf = neighbourhoods[turn % neighbourhoods.length]
    while (hasBudget() && neighboursOf(search, incumbent.present).some(improves)) idle = 1
  }
  const visited = [...fits.values()].flatMap((fit) => fit ?? [])
  const rematched =
    !reach && hasBudget() && search.frame.scoped(() => rematchLevels(search, incumbent.present))
  const isBetter =
    rematched && isSound(rematched) && rematched.score < incumbent.present.fit.score - 1
  return isBetter ? [...visited, ...climb(search, { from: rematched, rival })] : visited
}
