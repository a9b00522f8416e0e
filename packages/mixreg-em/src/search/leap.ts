import { bestBy, union } from '../numbers'
import type { Explorer } from './explorer'
import { dropGroup } from './fewer-groups'
import { IN_SIGHT } from './rounds'
import { isPlain } from './structure'
import { startTask } from './tasks'

/** How many groups past the best so far. The longer leaps are for flat residuals. */
const LEAPS = [3, 5, 8, 13]

/**
 * Many groups side by side look like one broad one, which splitting in two does not improve. So
 * where there may be many, some starts leap ahead. Returns whether one of them is now the best.
 */
export async function leapAhead(explorer: Explorer): Promise<boolean> {
  const { search, collection, plan } = explorer
  const { best } = collection
  const { groups } = best.structure
  const parent = collection.bestWith(1, (structure) => isPlain(search, structure))
  if (!parent || (groups === 2 && explorer.isSeparated(best) && isPlain(search, best.structure)))
    return false
  const ground = explorer.groundOf(parent)
  if (groups === 1 && !ground.isFlat) return false
  const leaps = ground.isFlat ? LEAPS : LEAPS.slice(0, 2)
  const counts = union([leaps.map((leap) => Math.min(groups + leap, plan.mostGroups))]).filter(
    (count) => count > groups + 1,
  )
  const ends = await explorer.run(
    startTask,
    counts.map((count) => ({ ...ground, turn: 0, patience: 1, groups: count })),
  )
  // A leap that overshoots has groups too small to be sound, which are then dropped.
  const from = bestBy(
    ends.flatMap((fit) => fit ?? []),
    ({ score }) => -score,
  )
  if (!from || from.score > best.score + IN_SIGHT.behind) return false
  collection.add([from])
  await explorer.climb([{ from }])
  for (let fewer = from.structure.groups - 1; fewer > groups; fewer--)
    await dropGroup(explorer, fewer)
  return collection.best !== best
}
