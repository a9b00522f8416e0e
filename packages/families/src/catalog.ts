import { checkChoice, createSpec, type Family, InputError } from '@vs/core'
import { binomial } from './binomial'
import { cox } from './cox'
import { gaussian } from './gaussian'
import { multinomial } from './multinomial'
import { negativeBinomial } from './negative-binomial'
import { poisson } from './poisson'

/** The built-in factories, as a module offers them to a Catalog. */
export const families = {
  gaussian,
  binomial,
  multinomial,
  poisson,
  'negative-binomial': negativeBinomial,
  cox,
}

export type FamilyName = keyof typeof families

/** A built-in Family's name, or any Family, with or without a Spec. */
export type FamilyInput = FamilyName | Omit<Family, 'spec'>

export function toFamily(family: FamilyInput | (string & {})): Family {
  if (typeof family === 'string') {
    return families[checkChoice('family', family, Object.keys(families) as FamilyName[])]()
  }
  for (const method of ['check', 'start', 'expand', 'mean'] as const) {
    if (typeof family?.[method] === 'function') continue
    throw new InputError(`family must be a name, or an object with a method "${method}".`)
  }
  if ('spec' in family) return family as Family
  return Object.create(family, { spec: { value: createSpec('unnamed'), enumerable: true } })
}
