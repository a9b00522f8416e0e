import { logBetaTail, logChiSquareTail } from '@vs/core/tails'
import { axpy, dot, fixedProduct, multiply, type Vector, type Workspace } from '@vs/kernels'
import { sizeOf, widthOf } from './basis'
import { Cholesky, inner } from './cholesky'
import { COLLINEAR, type Fit } from './fit'
import { crossings, range } from './lists'
import { MISSING } from './ranks'
import type { Screen } from './screen'
import { type Block, hopeOf, JOINTLY, newcomers } from './shortlist'

/** Two columns are related if their first functions reject independence at this log p-value. */
const RELATED = Math.log(1e-3)

/** Log p-values, not yet adjusted. */
export interface Verdict {
  /** Of the F test, which assumes equal variances. It is the sharper guide to which block is best. */
  readonly plain: number
  /** Of the smaller of the plain and the sandwich statistics. It decides whether a block passes. */
  readonly guarded: number
}

const NO_EVIDENCE: Verdict = { plain: 0, guarded: 0 }

function areRelated(screen: Screen, a: number, b: number): boolean {
  const [left, right] = [a, b].map((column) => screen.functions(column, 2, 2))
  return screen.space.scoped(() => {
    const { sums } = fixedProduct(screen.space, left, right)
    const squares = right.map((_, j) => inner(sums.column(j), sums.column(j), left.length))
    const energy = squares.reduce((sum, square) => sum + square) / screen.rowCount
    return logChiSquareTail(energy, left.length * right.length) < RELATED
  })
}

/**
 * 0 on the rows where a member related to the outside columns is missing, and 1 elsewhere. On those
 * rows they would predict the response merely by standing in for the member.
 */
function maskFor(screen: Screen, { members, space }: Fit, outside: readonly number[]): Vector {
  const mask = space.vector(screen.rowCount).fill(1)
  for (const member of members) {
    const { cells, counts } = screen.bases[member]
    if (counts[MISSING] === 0 || !outside.some((j) => areRelated(screen, member, j))) continue
    for (let row = 0; row < mask.length; row++) if (cells[row] === MISSING) mask[row] = 0
  }
  return mask
}

function productsOf(space: Workspace, lists: readonly Vector[][]): Vector[] {
  return crossings(lists).map(([first, ...others]) => {
    const product = space.copy(first)
    for (const other of others) multiply(space, product, other, product)
    return product
  })
}

/**
 * The block's functions. In an interaction, an outside column first loses
 * what the members can predict of it, or it would take credit for their own unfitted interactions.
 */
function functionsOf(screen: Screen, fit: Fit, block: Block): Vector[] {
  const { columns, depth, family } = block
  const { terms, space } = fit
  const order = columns.length
  if (sizeOf(terms.bases, columns, depth, order) > terms.largestBlock) return []
  const factors = columns.map((column) =>
    range(widthOf(terms.bases[column], depth, order)).map(
      (index) => terms.evaluate(terms.termOf([{ column, index }])).values,
    ),
  )
  if (order > 1) for (const values of factors.slice(family.members).flat()) fit.project(values)
  const functions = order > 1 ? productsOf(space, factors) : factors[0]
  const mask = maskFor(screen, fit, newcomers(block))
  for (const values of functions) multiply(space, values, mask, values)
  return functions
}

/** The screen again, on an interaction's true functions: far cheaper than projecting them. */
function secondHope({ space, regressors }: Fit, functions: Vector[], scores: readonly Vector[]) {
  const [{ values: ones }] = regressors
  let energy = 0
  for (const values of functions) {
    const spread = dot(space, values, values) - dot(space, values, ones) ** 2 / ones.length
    for (const score of scores)
      energy += dot(space, values, score) ** 2 / Math.max(spread, COLLINEAR)
  }
  return hopeOf(energy, functions.length * scores.length)
}

/** Independent vectors, and the Cholesky factor of their Gram matrix. */
interface Span {
  readonly vectors: Vector[]
  readonly factor: Cholesky
}

function spanOf(space: Workspace, vectors: readonly Vector[]): Span {
  const product = (i: number, j: number) => dot(space, vectors[i], vectors[j])
  const { factor, kept } = Cholesky.of(vectors.length, product, COLLINEAR * vectors[0].length)
  return { factor, vectors: kept.map((k) => vectors[k]) }
}

/** g′V⁻¹g, where V = Σ (zᵢ ⊗ eᵢ)(zᵢ ⊗ eᵢ)′ holds whatever the variance of each row. */
function sandwich(space: Workspace, functions: Vector[], errors: Vector[], sums: number[]): number {
  const products = productsOf(space, [errors, functions])
  const ridge = 1e-12 * functions[0].length
  const entry = (i: number, j: number) =>
    dot(space, products[i], products[j]) + (i === j ? ridge : 0)
  const { factor, kept } = Cholesky.of(products.length, entry, 0)
  return factor.energy(kept.map((k) => sums[k]))
}

/** Pillai's trace, which for one response is the share of ‖e‖² that the block explains. */
function pillai(z: Span, e: Span, sums: readonly number[][]): number {
  const coordinates = sums.map((each) => z.factor.coordinates([...each]))
  return z.vectors.reduce(
    (sum, _, k) => sum + e.factor.energy(coordinates.map((each) => each[k])),
    0,
  )
}

/**
 * The errors from which the sandwich takes each row's variance. With the scores as they are, the
 * statistic cannot exceed the number of rows that a block touches, which would hide a rare cause.
 * So a main effect is first taken out of a continuous response's scores, which clipping has tamed.
 */
function errorsFor(
  fit: Fit,
  block: Block,
  z: Span,
  e: Span,
  [sums]: readonly number[][],
): Vector[] {
  const isContinuous = fit.responses[block.response]?.clipRows.length === fit.terms.rowCount
  if (!isContinuous || block.columns.length > 1) return e.vectors
  const errors = fit.space.copy(e.vectors[0])
  const coefficients = z.factor.coefficients(z.factor.coordinates([...sums]))
  for (const [k, values] of z.vectors.entries()) axpy(fit.space, -coefficients[k], values, errors)
  return [errors]
}

/** Tests whether a block explains a fit's scores. It may give up if its log p is above `needed`. */
export function testBlock(screen: Screen, fit: Fit, block: Block, needed = 0): Verdict {
  const { space, freedom, terms } = fit
  return space.scoped(() => {
    const functions = functionsOf(screen, fit, block)
    const scores = block.response === JOINTLY ? fit.scores : [fit.scores[block.response]]
    if (functions.length === 0) return NO_EVIDENCE
    if (block.columns.length > 1 && secondHope(fit, functions, scores) > needed) return NO_EVIDENCE
    for (const values of functions) fit.project(values)
    const z = spanOf(space, functions)
    const e = spanOf(space, scores)
    const degrees = z.vectors.length * e.vectors.length
    if (degrees === 0 || degrees >= freedom || degrees > terms.largestBlock) return NO_EVIDENCE

    const sums = e.vectors.map((score) => z.vectors.map((values) => dot(space, values, score)))
    const trace = pillai(z, e, sums)
    const robust = sandwich(space, z.vectors, errorsFor(fit, block, z, e, sums), sums.flat())
    const rank = Math.min(z.vectors.length, e.vectors.length)
    const logTail = (value: number) =>
      logBetaTail(
        Math.min(value / rank, 1 - Number.EPSILON),
        degrees / 2,
        (rank * freedom - degrees) / 2,
      )
    return { plain: logTail(trace), guarded: logTail(Math.min(trace, robust / terms.rowCount)) }
  })
}
