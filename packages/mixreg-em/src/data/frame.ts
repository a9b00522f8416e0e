import { InputError } from '@vs/core'
import {
  Columns,
  dot,
  MAX_CAPACITY,
  type Matrix,
  type NormaliseBuffers,
  subtractProduct,
  type Vector,
  Workspace,
} from '@vs/kernels'
import { lassoSolverCapacity } from '@vs/lasso-path'
import type { LevelEffects, Regression } from '../em/component'
import { categoryFirst, writeCarrier } from './carriers'
import { directionsOf } from './directions'
import type { Study } from './study'
import { standardise, writeTerm } from './units'
import { derivedOf, diffuseOf, ONES, ownerOf, sourcesOf } from './variables'

export const MOST_GROUPS = 30
/** The most columns that one model may use, over all its responses. */
export const MOST_MODEL_COLUMNS = 2000
/** How many residual vectors one pass over the predictors serves. */
export const SCAN_WIDTH = 16
/** Bends, products and the like are kept until so many others have been used since. */
const DERIVED_COLUMNS = 600
const LEAST_SPARE_COLUMNS = 120

const tooLarge = ({ weights, terms, responses }: Study) =>
  new InputError(
    `${weights.length} rows by ${terms.length + responses.length} columns are more than a mixture fit can hold (4 GiB). Use fewer rows or predictors.`,
  )

/** Memory that is never touched costs nothing, so the scratch is as generous as it can be. */
function planMemory(study: Study) {
  const [rows, terms, responses] = [
    study.weights.length + 2,
    study.terms.length,
    study.responses.length,
  ]
  const longestList = Math.min(terms, MOST_MODEL_COLUMNS) + DERIVED_COLUMNS + 2 * responses
  const fixed =
    rows * (terms + responses + 4) +
    (terms + 2) * (SCAN_WIDTH + 4) +
    Columns.capacity(longestList, longestList ** 2) +
    lassoSolverCapacity(rows, terms)
  const spare = Math.floor((MAX_CAPACITY - fixed) / rows)
  if (spare < LEAST_SPARE_COLUMNS) throw tooLarge(study)
  const derived = Math.min(DERIVED_COLUMNS + responses, spare >> 1)
  const scratch = Math.min(MOST_GROUPS * (3 * responses + 20), spare - derived)
  return { longestList, derived, scratch, capacity: fixed + rows * (derived + scratch) }
}

/** A Study laid out for the kernels. Its data never changes; work is done in scratch, inside `scoped`. */
export class Frame {
  readonly space: Workspace
  readonly columns: Columns
  readonly ones: Vector
  readonly weights: Vector
  /** X: the predictors' own terms. */
  readonly predictors: Matrix
  /** For `normalise`. */
  readonly buffers: NormaliseBuffers
  private readonly responses: Matrix
  private readonly cache: Matrix
  /** The longest unused first. */
  private readonly cached = new Map<number | string, Vector>()
  private readonly scratch: Matrix
  private top = 0

  constructor(readonly study: Study) {
    const rows = study.weights.length
    const { longestList, derived, scratch, capacity } = planMemory(study)
    const space = new Workspace(capacity)
    this.space = space
    this.columns = new Columns(space, longestList, longestList ** 2)
    this.ones = space.vector(rows).fill(1)
    this.weights = space.copy(study.weights)
    this.predictors = space.matrix(rows, study.terms.length)
    for (const [j, term] of study.terms.entries())
      writeTerm(study.columns, term, this.predictors.column(j))
    this.responses = space.matrix(rows, study.responses.length)
    for (const [m, each] of study.responses.entries())
      standardise(each.values, each, this.responses.column(m))
    const [totals, spare] = [space.vector(rows), space.vector(rows)]
    this.buffers = { offsets: space.vector(MOST_GROUPS), weights: this.weights, totals, spare }
    this.cache = space.matrix(rows, derived)
    this.scratch = space.matrix(rows, scratch)
  }

  /** Runs work, then takes back the scratch that it used. */
  scoped<Result>(work: () => Result): Result {
    const { top } = this
    try {
      return work()
    } finally {
      this.top = top
    }
  }

  /** Scratch with an entry for each row. It is not cleared. */
  vector(): Vector {
    return this.scratch.column(this.reserve(1))
  }

  matrix(columns: number): Matrix {
    const start = this.reserve(columns)
    return this.scratch.slice(start, start + columns)
  }

  /** A standardised response. */
  response(m: number): Vector {
    return this.responses.column(m)
  }

  term(column: number): Vector {
    if (column === ONES) return this.ones
    if (column <= this.predictors.columns) return this.predictors.column(column - 1)
    return this.derived(column, (out) => this.writeDerived(column, out))
  }

  terms(columns: readonly number[]): Vector[] {
    const terms: Vector[] = []
    for (let j = 0; j < columns.length; j++) terms.push(this.term(columns[j]))
    return terms
  }

  /** A column that follows from the data, written when it is first needed. */
  derived(key: number | string, write: (out: Vector) => void): Vector {
    const { cached, cache } = this
    let column = cached.get(key)
    // The order matters only once the cache is filling up.
    if (column && cached.size < cache.columns / 2) return column
    if (!column) {
      const [oldest] = cached.keys()
      column =
        cached.size < cache.columns ? cache.column(cached.size) : (cached.get(oldest) as Vector)
      if (cached.size === cache.columns) cached.delete(oldest)
      write(column)
    }
    cached.delete(key)
    cached.set(key, column)
    return column
  }

  /** out = η, or its residual if a `target` is given. */
  combine(
    { columns, coefficients, effects = [] }: Regression,
    out: Vector,
    target?: Vector,
  ): Vector {
    this.columns.combine(this.terms(columns), coefficients, out, target)
    const sign = target ? -1 : 1
    for (const each of effects) {
      const [{ codes, carried }, { values }] = [this.byLevel(each), each]
      for (let row = 0; row < out.length; row++)
        out[row] += sign * values[codes[row]] * carried[row]
    }
    return out
  }

  /** Each row's level, and the column that its level's coefficient multiplies. */
  byLevel({ variable, carrier }: Pick<LevelEffects, 'variable' | 'carrier'>) {
    const { study } = this
    const [category, partner] = categoryFirst(study, variable)
    const { values: codes, levels = [] } = study.columns[category]
    const carried =
      partner === undefined
        ? this.ones
        : this.derived(`carrier ${carrier} of ${variable}`, (out) =>
            writeCarrier(study, variable, carrier, out),
          )
    return { codes, levels, carried }
  }

  /** Σ weights·values */
  total(weights: Vector, values = this.ones): number {
    return dot(this.space, weights, values)
  }

  private reserve(count: number): number {
    this.top += count
    if (this.top > this.scratch.columns) throw tooLarge(this.study)
    return this.top - count
  }

  private writeDerived(column: number, out: Vector): void {
    const { study, space, predictors } = this
    const [variable, place] = ownerOf(study, column)
    if (variable === diffuseOf(study)) {
      const negated = directionsOf(study)[place].map((value) => -value)
      space.scoped(() =>
        subtractProduct(space, predictors, predictors.columns, space.copy(negated), out.fill(0)),
      )
      return
    }
    const { basis, state, units } = derivedOf(study, variable)
    basis.write(
      state,
      sourcesOf(study, variable).map((j) => study.columns[j]),
      place,
      out,
    )
    standardise(out, units[place], out)
  }
}

const frames = new WeakMap<Study, Frame>()

/** The Frame of a Study, built once on each thread. */
export function frameOf(study: Study): Frame {
  const frame = frames.get(study) ?? new Frame(study)
  frames.set(study, frame)
  return frame
}
