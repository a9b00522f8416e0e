import { createCatalog, type Family, modulesOf } from '@vs/core'
import { censored, families, zeroInflated } from '@vs/families'
import type { FamilyOf } from './outcome'

/** The Families that a saved mixture may name. */
export const mixtureFamilies = { ...families, censored, 'zero-inflated': zeroInflated }

/** Builds each law once. A plugin's Family is known by the one that the options name. */
export function createFamilyOf(named?: Family): FamilyOf {
  const catalog = createCatalog([{ families: mixtureFamilies }, ...modulesOf({ named })])
  const built = new Map<string, Family>(named && [[JSON.stringify(named.spec), named]])
  return (law) => {
    const key = JSON.stringify(law)
    const family = built.get(key) ?? catalog.family(law.name, law.options)
    built.set(key, family)
    return family
  }
}
