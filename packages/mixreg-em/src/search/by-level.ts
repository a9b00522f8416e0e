/** What shrunken coefficients by level are worth, and which interactions of that kind to try. */
import { range, sum } from '@vs/core/numeric'
import { carrierCount } from '../data/carriers'
import { FEW_LEVELS, kindOf, levelCount, productOf, sourcesOf, surfaceOf } from '../data/variables'
import type { WorkingResidual } from '../em/component'
import { fitLevelEffects } from '../em/shrinkage'
import { largest, union } from '../numbers'
import { factorPools, type Outsider } from './outsiders'
import type { Search } from './size'

/** So many of the likeliest interactions are offered. */
const OFFERED = 3
/** An interaction has no more coefficients than one for so many rows. */
const ROWS_PER_COEFFICIENT = 2

/** What a variable by level is worth to one equation, whether it is there already or not. */
export function levelGain(
  { frame, study }: Search,
  variable: number,
  residuals: readonly WorkingResidual[],
  isShared: boolean,
): number {
  const gainOf = (carrier: number) => {
    const evidence = residuals.map(({ score, curvature, precision, regression }) => {
      const present = regression.effects?.find(
        (each) => each.variable === variable && each.carrier === carrier,
      )
      if (!present) return { score, curvature, precision }
      const restored = frame.combine(
        { columns: [], coefficients: [], effects: [present] },
        frame.vector(),
      )
      for (let row = 0; row < restored.length; row++)
        restored[row] = score[row] + curvature[row] * restored[row]
      return { score: restored, curvature, precision }
    })
    const pools = isShared ? [evidence] : evidence.map((each) => [each])
    return sum(pools.map((pool) => fitLevelEffects(frame, { variable, carrier }, pool).gain))
  }
  return sum(
    range(carrierCount(study, variable)).map((carrier) => frame.scoped(() => gainOf(carrier))),
  )
}

/** Slopes by level, and curves by level for the predictors that are bent. The partner's line enters with them. */
export function levelOutsiders(
  search: Search,
  members: readonly number[],
  residuals: readonly WorkingResidual[],
  hints: readonly number[],
): Outsider[] {
  const { study } = search
  if (!study.parts.includes('products') || !study.parts.includes('shrinkage')) return []
  const pool = union(factorPools(study, union([members, hints])))
  const bent = members.flatMap((each) =>
    kindOf(study, each) === 'bend' ? sourcesOf(study, each) : [],
  )
  const candidates = pool
    .filter((category) => levelCount(study, category) > FEW_LEVELS)
    .flatMap((category) => {
      const levels = levelCount(study, category)
      const isPartner = (j: number) =>
        kindOf(study, j) === 'linear' && (levelCount(study, j) - levels || category - j) < 0
      return pool.filter(isPartner).flatMap((partner) => {
        const [slopes, curves] = [productOf, surfaceOf].map((of) => of(study, category, partner))
        if (members.includes(curves)) return []
        const line = members.includes(partner) ? [] : [partner]
        return (bent.includes(partner) ? [slopes, curves] : [slopes])
          .filter((each) => !members.includes(each))
          .filter((each) => ROWS_PER_COEFFICIENT * levels * carrierCount(study, each) <= study.size)
          .map((each) => ({ add: [...line, each], drop: members.includes(slopes) ? [slopes] : [] }))
      })
    })
  const gains = candidates.map(({ add }) => levelGain(search, add[add.length - 1], residuals, true))
  return largest(Float64Array.from(gains), OFFERED).map((place) => candidates[place])
}
