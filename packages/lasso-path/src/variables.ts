import {
  type Column,
  type Dataset,
  dropRedundant,
  findDuplicates,
  InputError,
  isConstant,
  listNames,
  suggest,
  type Warning,
} from '@vs/core'
import type { Encoding, Recipe } from './encoding'
import type { PathOptions } from './options'

/** What enters or leaves the model as a whole: one predictor, or a group of them. */
export interface Variable {
  readonly predictors: readonly string[]
  readonly recipes: readonly Recipe[]
  /** Its free coefficients for one response. */
  readonly freedom: number
  readonly factor: number
}

/** The places of the names that an option lists. */
function locate(option: string, listed: readonly string[], names: readonly string[]): number[] {
  const places = new Map(listed.length > 0 ? names.map((name, j) => [name, j]) : [])
  return listed.map((name) => {
    const place = places.get(name)
    if (place !== undefined) return place
    throw new InputError(
      `${option}: there is no predictor "${name}". ${suggest(String(name), names)}`,
    )
  })
}

/** A penalty factor for each predictor, with a mean of 1. */
function factorsOf(names: readonly string[], given: PathOptions['penaltyFactors']): Float64Array {
  const factors = new Float64Array(names.length).fill(1)
  if (!given) return factors
  if (Array.isArray(given) || ArrayBuffer.isView(given)) {
    const list = given as readonly number[]
    if (list.length !== names.length) {
      throw new InputError(
        `penaltyFactors has ${list.length} entries for ${names.length} predictors.`,
      )
    }
    factors.set(list)
  } else {
    const places = locate('penaltyFactors', Object.keys(given), names)
    for (const [i, factor] of Object.values(given).entries()) factors[places[i]] = factor
  }
  const mean = factors.reduce((sum, factor) => sum + factor, 0) / factors.length
  return mean > 0 ? factors.map((factor) => factor / mean) : factors
}

/** The predictors of each listed group. */
function groupsOf(names: readonly string[], groups: PathOptions['groups'] = []): number[][] {
  const seen = new Set<string>()
  for (const name of groups.flat()) {
    if (seen.has(name)) throw new InputError(`groups: "${name}" is listed twice.`)
    seen.add(name)
  }
  const places = locate('groups', [...seen], names).reverse()
  return groups.map((group) => places.splice(places.length - group.length))
}

/**
 * Names the constant and duplicate predictors, and returns those to set aside. A copy goes only if
 * the optimum is the same without it: under a plain lasso penalty that ignores units and offsets.
 */
function review(data: Dataset, suspects: Column[], isPlain: (name: string) => boolean) {
  const constant = new Set(suspects.filter(isConstant))
  const copies = findDuplicates(suspects.filter((column) => !constant.has(column)))
  const kept = copies.filter((set) => !set.every(({ name }) => isPlain(name)))
  const exempt = new Set(kept.flat())
  const reviewed = suspects.filter((column) => !exempt.has(column))
  const result = dropRedundant({ ...data, predictors: reviewed, warnings: [] })
  const warnings: Warning[] = [...result.warnings]
  if (kept.length > 0) {
    const names = listNames(kept.map((set) => set.map(({ name }) => name).join(' = ')))
    warnings.push({
      code: 'duplicate-column',
      message: `Copies of one another, all kept: ${names}.`,
    })
  }
  const staying = new Set(result.predictors)
  return { aside: new Set(reviewed.filter((column) => !staying.has(column))), warnings }
}

export function formVariables(data: Dataset, encoding: Encoding, options: PathOptions) {
  const { predictors, predictorNames: names } = data
  const { alpha = 1, standardize = true, intercept = true } = options
  const factors = factorsOf(names, options.penaltyFactors)
  const groups = groupsOf(names, options.groups)
  const grouped = new Set(groups.flat())
  const usual = factors.toSorted()[factors.length >> 1]
  const special = new Set(names.filter((_, j) => grouped.has(j) || factors[j] !== usual))
  const isPlain = (name: string) => alpha === 1 && standardize && intercept && !special.has(name)
  const { aside, warnings } = review(data, encoding.suspects, isPlain)
  const stays = (j: number) => encoding.recipes[j].length > 0 && !aside.has(predictors[j])
  const freedomOf = (j: number) => Math.max(1, encoding.recipes[j].length - Number(intercept))

  const variables: Variable[] = []
  for (let j = 0; j < names.length; j++) {
    if (grouped.has(j) || !stays(j)) continue
    const freedom = freedomOf(j)
    const factor = factors[j] * Math.sqrt(freedom)
    variables.push({ predictors: [names[j]], recipes: encoding.recipes[j], freedom, factor })
  }
  for (const members of groups.map((group) => group.filter(stays))) {
    if (members.length === 0) continue
    variables.push({
      predictors: members.map((j) => names[j]),
      recipes: members.flatMap((j) => encoding.recipes[j]),
      freedom: members.reduce((sum, j) => sum + freedomOf(j), 0),
      factor: Math.sqrt(members.reduce((sum, j) => sum + factors[j] ** 2 * freedomOf(j), 0)),
    })
  }
  return { variables, warnings }
}
