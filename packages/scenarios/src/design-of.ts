import { checkChoice } from '@vs/core'

/** The design that a scenario's name stands for, or the caller's own. */
export function designOf<Design extends object>(
  scenario: string | Design,
  named: Readonly<Record<string, Design>>,
): Design {
  return typeof scenario === 'string'
    ? named[checkChoice('scenario', scenario, Object.keys(named))]
    : scenario
}
