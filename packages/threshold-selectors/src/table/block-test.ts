import type { Cholesky } from '@vs/core/numeric'
import { range } from '@vs/core/numeric'
import { logBetaTail } from '@vs/core/tails'
import { axpy, dot, multiply, type Vector, type Workspace } from '@vs/kernels'
import { sizeOf, widthOf } from './basis'
import { COLLINEAR, type Fit } from './fit'
import { confine, maskFor, noiseWithin } from './gaps'
import { factorIndependent } from './independent'
import { crossings } from './lists'
import type { Screen } from './screen'
import { type Block, hopeOf, JOINTLY, newcomers } from './shortlist'

/** Log p-values, not yet adjusted. */
export interface Verdict {
  /** Of the F test, which assumes equal variances. It is the sharper guide to which block is best. */
  readonly plain: number
  /** Of the smaller of the plain and the sandwich statistics. It decides whether a block passes. */
  readonly guarded: number
}

const NO_EVIDENCE: Verdict = { plain: 0, guarded: 0 }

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
function functionsOf(fit: Fit, block: Block, mask: Vector): Vector[] {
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
  for (const values of functions) multiply(space, values, mask, values)
  if (order === 1) confine(fit, functions, terms.bases[columns[0]], mask)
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
  const { factor, kept } = factorIndependent(vectors.length, product, COLLINEAR * vectors[0].length)
  return { factor, vectors: kept.map((k) => vectors[k]) }
}

/** g′V⁻¹g, where V = Σ (zᵢ ⊗ eᵢ)(zᵢ ⊗ eᵢ)′ holds whatever the variance of each row. */
function sandwich(space: Workspace, functions: Vector[], errors: Vector[], sums: number[]): number {
  const products = productsOf(space, [errors, functions])
  const ridge = 1e-12 * functions[0].length
  const entry = (i: number, j: number) =>
    dot(space, products[i], products[j]) + (i === j ? ridge : 0)
  const { factor, kept } = factorIndependent(products.length, entry, 0)
  return factor.energy(kept.map((k) => sums[k]))
}

/** Pillai's trace, which for one response is the share of ‖e‖² that the block explains. */
function pillai(z: Span, e: Span, sums: readonly number[][]): number {
  const coordinates = sums.map((each) => z.factor.forward([...each]))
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
  const coefficients = z.factor.backward(z.factor.forward([...sums]))
  for (const [k, values] of z.vectors.entries()) axpy(fit.space, -coefficients[k], values, errors)
  return [errors]
}

/** Tests whether a block explains a fit's scores. It may give up if its log p is above `needed`. */
export function testBlock(screen: Screen, fit: Fit, block: Block, needed = 0): Verdict {
  const { space, freedom, terms } = fit
  return space.scoped(() => {
    const mask = maskFor(screen, fit, newcomers(block))
    const functions = functionsOf(fit, block, mask)
    const scores = block.response === JOINTLY ? fit.scores : [fit.scores[block.response]]
    if (functions.length === 0) return NO_EVIDENCE
    if (block.columns.length > 1 && secondHope(fit, functions, scores) > needed) return NO_EVIDENCE
    for (const values of functions) fit.project(values)
    const z = spanOf(space, functions)
    const e = spanOf(space, scores)
    const degrees = z.vectors.length * e.vectors.length
    if (degrees === 0 || degrees >= freedom || degrees > terms.largestBlock) return NO_EVIDENCE

    const sums = e.vectors.map((score) => z.vectors.map((values) => dot(space, values, score)))
    const trace = pillai(z, e, sums) / noiseWithin(space, mask, e.vectors)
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
