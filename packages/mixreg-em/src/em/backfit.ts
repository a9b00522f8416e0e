import { range, sum } from '@vs/core/numeric'
import { multiply } from '@vs/kernels'
import { carrierCount } from '../data/carriers'
import type { Frame } from '../data/frame'
import type { ResponseEquation } from './block'
import type { LevelEffects, Structure } from './component'
import type { LeastSquares } from './regressions'
import { fitLevelEffects } from './shrinkage'

/** One pass of backfitting over an equation's coefficients by level. */
export function backfit(
  frame: Frame,
  { shared }: Structure,
  problem: LeastSquares,
  { response, effects: variables }: ResponseEquation,
) {
  const { weights, previous } = problem
  const groups = range(weights.length)
  const effects = groups.map((k) =>
    (previous[k]?.regressions[response].effects ?? []).filter(({ variable }) =>
      variables.includes(variable),
    ),
  )
  const freedom = groups.map(() => 0)
  let penalty = 0
  const carriers = (previous.length > 0 ? variables : []).flatMap((variable) =>
    range(carrierCount(frame.study, variable)).map((carrier) => ({ variable, carrier })),
  )
  for (const { variable, carrier } of carriers) {
    const isOwn = (each: LevelEffects) => each.variable === variable && each.carrier === carrier
    const others = (all: readonly LevelEffects[]) => all.filter((each) => !isOwn(each))
    for (const pool of shared.includes(variable) ? [groups] : groups.map((k) => [k])) {
      const fitted = frame.scoped(() => {
        const evidence = pool.map((k) => {
          const rest = { ...previous[k].regressions[response], effects: others(effects[k]) }
          const score = frame.combine(rest, frame.vector(), problem.target(k, response))
          multiply(frame.space, weights[k], score, score)
          return { score, curvature: weights[k], precision: problem.precision?.(k, response) ?? 1 }
        })
        return fitLevelEffects(
          frame,
          { variable, carrier },
          evidence,
          effects[pool[0]].find(isOwn)?.ridge,
        )
      })
      penalty += fitted.penalty
      const masses = pool.map(
        (k) => frame.total(weights[k]) * (problem.precision?.(k, response) ?? 1),
      )
      for (const [index, k] of pool.entries()) {
        effects[k] = [...others(effects[k]), fitted.effects]
        freedom[k] += (fitted.freedom * masses[index]) / sum(masses)
      }
    }
  }
  return { effects, freedom, penalty }
}

export type Backfit = ReturnType<typeof backfit>
