import { type Column, type Dataset, dropRedundant, InputError, type Warning } from '@vs/core'
import { findDuplicates, isConstant } from '@vs/core/columns'
import { listNames } from '@vs/core/text'
import { isLasso } from '../penalties/catalog'
import type { Limits } from './bounds'
import { locate, spreadOver } from './by-predictor'
import type { PathOptions } from './options'
import { findSparseCopies } from './sparse-copies'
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

/** A penalty factor for each predictor, with a mean of 1. */
function factorsOf(names: readonly string[], given: PathOptions['penaltyFactors']): Float64Array {
  const factors = spreadOver('penaltyFactors', names, given, 1)
  if (!given) return factors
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
  const result = dropRedundant({ ...data, sparse: undefined, predictors: reviewed, warnings: [] })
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

/** The same for the sparse predictors, of which there may be too many to compare cell by cell. */
function reviewSparse(
  { sparse, predictors }: Dataset,
  terms: Terms,
  isPlain: (j: number) => boolean,
) {
  if (!sparse) return { aside: [], warnings: [] }
  const first = predictors.length
  const varies = (k: number) => terms.list[terms.starts[first + k]].spread > 0
  const constant: number[] = []
  for (let k = 0; k < sparse.names.length; k++) if (!varies(k)) constant.push(k)
  const copies = findSparseCopies(sparse, (k) => varies(k) && isPlain(first + k))
  const warn = (code: string, why: string, places: number[]): Warning[] =>
    places.length > 0
      ? [
          {
            code,
            message: `Set aside as ${why}: ${listNames(places.map((k) => sparse.names[k]))}.`,
          },
        ]
      : []
  return {
    aside: constant.concat(copies).map((k) => first + k),
    warnings: [
      ...warn('constant-column', 'constant', constant),
      ...warn('duplicate-column', 'copies', copies),
    ],
  }
}

/** Lays out variables one after another, in arrays, since there may be a great many. */
function layOut(
  members: readonly number[],
  isLast: (place: number) => boolean,
  terms: Terms,
  given: Float64Array,
  intercept: boolean,
): Variables {
  const columns = new Int32Array(terms.list.length)
  const starts = new Int32Array(members.length + 1)
  const counts = new Int32Array(members.length)
  const freedoms = new Int32Array(members.length)
  const squares = new Float64Array(members.length)
  let g = 0
  let width = 0
  for (let place = 0; place < members.length; place++) {
    const j = members[place]
    const first = terms.starts[j]
    const end = terms.starts[j + 1]
    for (let term = first; term < end; term++) columns[width++] = term
    const isText = terms.list[first]?.level !== undefined
    const freedom = Math.max(1, end - first - Number(intercept && isText))
    counts[g]++
    freedoms[g] += freedom
    squares[g] += given[j] * given[j] * freedom
    if (isLast(place)) starts[++g] = width
  }
  const factors = squares.subarray(0, g).map(Math.sqrt)
  return { starts, columns: columns.subarray(0, width), factors, counts, freedoms }
}

export function formVariables(data: Dataset, terms: Terms, options: PathOptions, limits?: Limits) {
  const { predictors, predictorNames: names } = data
  const { alpha = 1, standardize = true, intercept = true } = options
  const factors = factorsOf(names, options.penaltyFactors)
  const groups = groupsOf(names, options.groups)
  const grouped = new Set(groups.flat())
  const usual = options.penaltyFactors ? factors.toSorted()[factors.length >> 1] : 1
  const isL1 = alpha === 1 && isLasso(options.penalty) && !limits
  const isPlain = (j: number) =>
    isL1 && standardize && intercept && !grouped.has(j) && factors[j] === usual
  const special = new Set(predictors.flatMap(({ name }, j) => (isPlain(j) ? [] : name)))
  const dense = review(data, terms.suspects, (name) => !special.has(name))
  const sparse = reviewSparse(data, terms, isPlain)
  const isAside = new Uint8Array(names.length)
  for (let j = 0; j < predictors.length; j++) isAside[j] = Number(dense.aside.has(predictors[j]))
  for (const j of sparse.aside) isAside[j] = 1
  const stays = (j: number) => !isAside[j]
  const warnings = [...dense.warnings, ...sparse.warnings]

  const members: number[] = []
  for (let j = 0; j < names.length; j++) if (!grouped.has(j) && stays(j)) members.push(j)
  const singles = members.length
  const groupEnds = new Set<number>()
  for (const group of groups) {
    for (const j of group.filter(stays)) members.push(j)
    groupEnds.add(members.length - 1)
  }
  const isLast = (place: number) => place < singles || groupEnds.has(place)
  return { variables: layOut(members, isLast, terms, factors, intercept), warnings }
}

/** The names of the predictors that make up a variable. */
export function predictorsOf(
  { starts, columns, terms }: Variables & { terms: Terms },
  variable: number,
): string[] {
  const places = columns.subarray(starts[variable], starts[variable + 1])
  return [...new Set(Array.from(places, (term) => terms.list[term].predictor))]
}
