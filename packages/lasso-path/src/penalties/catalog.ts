import { checkChoice, checkOptionNames, InputError } from '@vs/core'
import { mcp, scad } from './concave'
import { ElasticNet } from './elastic-net'
import type { Penalty } from './penalty'

/** The built-in factories, as a module offers them to a Catalog. */
export const penalties = {
  lasso(options: object = {}) {
    checkOptionNames('lasso', options, [])
    return new ElasticNet()
  },
  'elastic-net'(options: { l1?: number; ridge?: number } = {}) {
    checkOptionNames('elastic-net', options, ['l1', 'ridge'])
    return new ElasticNet(options.l1 ?? 0.5, options.ridge ?? 0.5)
  },
  mcp,
  scad,
}

type PenaltyName = keyof typeof penalties

/** A built-in Penalty's name, or any Penalty. */
export type PenaltyInput = PenaltyName | Penalty

export const isLasso = (penalty: PenaltyInput = 'lasso') =>
  (typeof penalty === 'string' ? penalty : penalty.spec?.name) === 'lasso'

export function toPenalty(penalty: PenaltyInput): Penalty {
  if (typeof penalty === 'string') {
    return penalties[checkChoice('penalty', penalty, Object.keys(penalties) as PenaltyName[])]()
  }
  for (const method of ['value', 'slope', 'curvature', 'shrink'] as const) {
    if (typeof penalty?.[method] === 'function') continue
    throw new InputError(`penalty must be a name, or an object with a method "${method}".`)
  }
  if (penalty.steepest > 0) return penalty
  throw new InputError('penalty must have a positive number "steepest", the bound on its slope.')
}
