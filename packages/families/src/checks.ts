import { InputError, type Observations } from '@vs/core'

/** Throws for the first row of which `faultOf` has something to say. */
export function checkRows(
  { name, y }: Observations,
  faultOf: (y: number, row: number) => string | false | undefined,
): void {
  for (let row = 0; row < y.length; row++) {
    const fault = Number.isFinite(y[row]) ? faultOf(y[row], row) : 'a response must be a number'
    if (fault) throw new InputError(`Column "${name}" holds ${y[row]} in row ${row + 1}; ${fault}.`)
  }
}

export function checkNumeric({ name, levels }: Observations, family: string): void {
  if (levels) throw new InputError(`Column "${name}" is text; the ${family} family needs numbers.`)
}

/** Refuses a role that the family would otherwise ignore. */
export function checkRoles(
  observations: Observations,
  family: string,
  used: readonly string[] = [],
): void {
  const owners = { trials: 'binomial', event: 'cox', strata: 'cox' }
  for (const role of ['trials', 'event', 'strata'] as const) {
    if (!observations[role] || used.includes(role)) continue
    throw new InputError(`${role} belongs to the ${owners[role]} family, not to ${family}.`)
  }
}

export const countFault = (y: number) =>
  y < 0 ? 'a count cannot be negative' : !Number.isInteger(y) && 'a count must be a whole number'

/** Whether the rule holds for any row that has weight. */
export const anyRow = ({ y, weights }: Observations, holds: (y: number, row: number) => boolean) =>
  y.some((value, row) => weights?.[row] !== 0 && holds(value, row))

export function checkCounts(observations: Observations, family: string): void {
  checkNumeric(observations, family)
  checkRoles(observations, family)
  checkRows(observations, countFault)
  if (anyRow(observations, (y) => y > 0)) return
  throw new InputError(`Every count in column "${observations.name}" is 0.`)
}

export function checkTwoClasses(observations: Observations): void {
  const { name, y, levels, weights } = observations
  const first = y.find((_, row) => weights?.[row] !== 0) ?? 0
  if (anyRow(observations, (value) => value !== first)) return
  throw new InputError(`Column "${name}" has one class only, "${levels?.[first] ?? first}".`)
}
