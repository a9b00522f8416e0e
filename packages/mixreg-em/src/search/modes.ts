import { range } from '@vs/core/numeric'
import { columnsOf, isContinuous } from '../data/variables'
import { posteriorOf } from '../em/posterior'
import { keepSubjectsWhole } from '../em/subjects'
import { bestBy, union } from '../numbers'
import type { Explorer } from './explorer'
import { expand, type Fit, fitFrom } from './fit'
import { parentsOf } from './more-groups'
import { split } from './partitions'
import { canShare } from './prospects'
import { IN_SIGHT } from './rounds'
import type { Search } from './size'
import { canSupport } from './soundness'
import { alike, predictorsOf, withGroups } from './structure'
import { twoModes } from './two-modes'

/** So many responses are searched alone. Fewer are searched together with the predictors. */
const RESPONSES_ALONE = 4
const MOST_PREDICTORS = 6
const STOP = { iterations: 8, tolerance: 0.1 }

/** The continuous predictors among which to look: all if they are few, or else those that the fit uses. */
function predictorsFor({ study }: Search, { structure }: Fit): number[] {
  if (study.responses.length >= RESPONSES_ALONE || !study.parts.includes('gate')) return []
  const { support, gate, spread } = structure
  const isFew = study.columns.length <= MOST_PREDICTORS
  return (
    isFew ? range(study.columns.length) : predictorsOf(study, union([...support, gate, spread]))
  )
    .filter((predictor) => isContinuous(study, predictor))
    .slice(0, MOST_PREDICTORS)
}

/** Fits with one more group, for each of the parent's that has two modes. */
function splitsOf(search: Search, parent: Fit): Fit[] {
  const { frame, study } = search
  const predictors = predictorsFor(search, parent)
  const groups = parent.structure.groups + 1
  const gate = union([parent.structure.gate, predictors])
  const apart = withGroups(study, { ...parent.structure, gate }, groups)
  const structures = [
    apart,
    ...(predictors.length > 0 && canShare(search, apart) ? [alike(apart)] : []),
  ].filter((each) => canSupport(search, each))
  const columns = [
    ...frame.terms(columnsOf(study, predictors, false)),
    ...study.responses.map((_, m) => frame.response(m)),
  ]
  if (columns.length < 2 || structures.length === 0) return []
  const known = expand(search, parent).posterior.memberships
  return parent.components.flatMap((component, k) =>
    frame.scoped(() => {
      const isUpper = twoModes(frame, known.column(k), columns)
      if (!isUpper) return []
      const memberships = frame.matrix(groups)
      memberships.values.set(known.values)
      split({ memberships, parent: k }, isUpper, 0)
      keepSubjectsWhole(frame, memberships)
      const origin = {
        posterior: posteriorOf(frame, memberships),
        components: [...parent.components, component],
      }
      return structures.flatMap((each) => fitFrom(search, origin, each, STOP)?.fit ?? [])
    }),
  )
}

/** Looks for K groups by splitting one of the best K − 1 between its two modes. */
export async function splitAtModes(explorer: Explorer, groups: number): Promise<void> {
  const { search, study } = explorer
  const isMeasured = study.responses.every(({ levels, distinct }) => !levels && distinct > 2)
  if (!isMeasured || study.parts.length === 0) return
  const splits = parentsOf(explorer, groups - 1, 1).flatMap((parent) =>
    search.frame
      .scoped(() => splitsOf(search, parent))
      .filter(({ objective }) => objective > parent.objective + IN_SIGHT.gain / 2),
  )
  const from = bestBy(splits, ({ score }) => -score)
  if (from) await explorer.climb([{ from, rival: explorer.best.score + IN_SIGHT.behind }])
}
