import { type Column, type Dataset, dropRedundant, InputError, type Warning } from '@vs/core'
import { findDuplicates, isConstant } from '@vs/core/columns'
import { listNames, suggest } from '@vs/core/text'
import type { PathOptions } from './options'
import type { Terms } from './terms'

/** What enters or leaves the model as a whole is a variable: one predictor, or a group of them. */
export interface Variables {
  /** Variable g owns the design's columns from `starts[g]` up to `starts[g + 1]`. */
  readonly starts: Int32Array
  /** For each of those columns, its term. */
  readonly columns: Int32Array
  /** By variable: its penalty factor, its predictors, and its free coefficients for one response. */
  readonly factors: Float64Array
  readonly counts: Int32Array
  readonly freedoms: Int32Array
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

/** Lays out variables one after another, in arrays, since there may be a great many. */
function layOut(
  members: readonly number[],
  isLast: (place: number) => boolean,
  encoding: Terms,
  given: Float64Array,
  intercept: boolean,
): Variables {
  const columns = new Int32Array(encoding.terms.length)
  const starts = new Int32Array(members.length + 1)
  const counts = new Int32Array(members.length)
  const freedoms = new Int32Array(members.length)
  const squares = new Float64Array(members.length)
  let g = 0
  let width = 0
  for (let place = 0; place < members.length; place++) {
    const j = members[place]
    const first = encoding.starts[j]
    const end = encoding.starts[j + 1]
    for (let term = first; term < end; term++) columns[width++] = term
    const freedom = Math.max(1, end - first - Number(intercept))
    counts[g]++
    freedoms[g] += freedom
    squares[g] += given[j] * given[j] * freedom
    if (isLast(place)) starts[++g] = width
  }
  const factors = squares.subarray(0, g).map(Math.sqrt)
  return { starts, columns: columns.subarray(0, width), factors, counts, freedoms }
}

export function formVariables(data: Dataset, encoding: Terms, options: PathOptions) {
  const { predictors, predictorNames: names } = data
  const { alpha = 1, standardize = true, intercept = true } = options
  const factors = factorsOf(names, options.penaltyFactors)
  const groups = groupsOf(names, options.groups)
  const grouped = new Set(groups.flat())
  const usual = options.penaltyFactors ? factors.toSorted()[factors.length >> 1] : 1
  const special = new Set(names.filter((_, j) => grouped.has(j) || factors[j] !== usual))
  const isPlain = (name: string) => alpha === 1 && standardize && intercept && !special.has(name)
  const { aside, warnings } = review(data, encoding.suspects, isPlain)
  const stays = (j: number) => !aside.has(predictors[j])

  const members: number[] = []
  for (let j = 0; j < names.length; j++) if (!grouped.has(j) && stays(j)) members.push(j)
  const singles = members.length
  const groupEnds = new Set<number>()
  for (const group of groups) {
    for (const j of group.filter(stays)) members.push(j)
    groupEnds.add(members.length - 1)
  }
  const isLast = (place: number) => place < singles || groupEnds.has(place)
  return { variables: layOut(members, isLast, encoding, factors, intercept), warnings }
}
