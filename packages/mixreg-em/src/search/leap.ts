import { union } from '../numbers'
import type { Explorer } from './explorer'
import { dropGroup } from './fewer-groups'
import { byMerit } from './fit'
import { IN_SIGHT } from './rounds'
import { groundOf } from './starts'
import { isPlain } from './structure'
import { startTask } from './tasks'

/** How many groups past the best so far. */
const LEAPS = [3, 5, 8]

/**
 * Many groups side by side look like one broad one, which splitting in two does not improve. So
 * where there may be many, some starts leap ahead. Returns whether one of them is now the best.
 */
export async function leapAhead(explorer: Explorer): Promise<boolean> {
  const { search, collection, plan } = explorer
  const { best } = collection
  const { groups } = best.structure
  const parent = collection.bestWith(1, (structure) => isPlain(search, structure))
  if (
    !parent ||
    groups === 1 ||
    (groups === 2 && explorer.isSeparated(best) && isPlain(search, best.structure))
  )
    return false
  const counts = union([LEAPS.map((leap) => Math.min(groups + leap, plan.mostGroups))]).filter(
    (count) => count > groups + 1,
  )
  const ground = groundOf(search, parent)
  const ends = await explorer.run(
    startTask,
    counts.map((count) => ({ ...ground, turn: 0, patience: 1, groups: count })),
  )
  const [from] = ends.flatMap((fit) => fit ?? []).sort(byMerit)
  if (!from || from.score > best.score + IN_SIGHT.behind) return false
  await explorer.climb([{ from }])
  for (
    let fewer = from.structure.groups - 1;
    fewer > groups && collection.best.structure.groups === fewer + 1;
    fewer--
  )
    await dropGroup(explorer, fewer)
  return collection.best !== best
}
