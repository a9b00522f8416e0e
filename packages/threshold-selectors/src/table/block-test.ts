import { logBetaTail, logChiSquareTail } from '@vs/core/tails'
import {
  axpy,
  dot,
  fixedProduct,
  type Matrix,
  multiply,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import { widthOf } from './basis'
import { MISSING } from './cells'
import { Cholesky, inner } from './cholesky'
import { COLLINEAR, type Fit } from './fit'
import { crossings, range } from './lists'
import type { Screen } from './screen'
import { type Block, JOINTLY } from './shortlist'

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
 * The block's functions, projected off the fit. Where a member is missing, a column related to it
 * would predict the response merely by standing in for it, so the block is 0 on those rows.
 */
function blockOffFit(screen: Screen, fit: Fit, { columns, depth }: Block): Matrix | undefined {
  const { terms, space } = fit
  const factors = columns.map((column) =>
    range(widthOf(terms.bases[column], depth, columns.length)).map((index) => ({ column, index })),
  )
  const products = crossings(factors)
  if (products.length > terms.largestBlock) return undefined

  const mask = space.vector(terms.rowCount).fill(1)
  const outside = columns.filter((column) => !fit.members.includes(column))
  for (const member of fit.members) {
    const { cells, counts } = terms.bases[member]
    if (counts[MISSING] === 0 || !outside.some((j) => areRelated(screen, member, j))) continue
    for (let row = 0; row < mask.length; row++) if (cells[row] === MISSING) mask[row] = 0
  }
  const block = space.matrix(terms.rowCount, products.length)
  products.forEach((product, k) => {
    block.column(k).set(mask)
    terms.multiplyInto(block.column(k), product)
    fit.project(block.column(k))
  })
  return block
}

/** The Cholesky factor of the vectors' Gram matrix, and the vectors that span it. */
function spanOf(space: Workspace, vectors: readonly Vector[]) {
  const product = (i: number, j: number) => dot(space, vectors[i], vectors[j])
  const { factor, kept } = Cholesky.of(vectors.length, product, COLLINEAR * vectors[0].length)
  return { factor, vectors: kept.map((k) => vectors[k]) }
}

/** g′V⁻¹g, where V = Σ (zᵢ ⊗ eᵢ)(zᵢ ⊗ eᵢ)′ holds whatever the variance of each row. */
function sandwich(space: Workspace, functions: Vector[], errors: Vector[], sums: number[]): number {
  const products = crossings([errors, functions]).map(([error, values]) => {
    const product = space.vector(values.length)
    multiply(space, error, values, product)
    return product
  })
  const ridge = 1e-12 * functions[0].length
  const entry = (i: number, j: number) =>
    dot(space, products[i], products[j]) + (i === j ? ridge : 0)
  const { factor, kept } = Cholesky.of(products.length, entry, 0)
  return factor.energy(kept.map((k) => sums[k]))
}

/** Tests whether a block explains the scores of a fit. */
export function testBlock(screen: Screen, fit: Fit, block: Block): Verdict {
  const { space, freedom, terms } = fit
  return space.scoped(() => {
    const matrix = blockOffFit(screen, fit, block)
    if (!matrix) return NO_EVIDENCE
    const z = spanOf(
      space,
      range(matrix.columns).map((k) => matrix.column(k)),
    )
    const e = spanOf(space, block.response === JOINTLY ? fit.scores : [fit.scores[block.response]])
    const degrees = z.vectors.length * e.vectors.length
    if (degrees === 0 || degrees >= freedom || degrees > terms.largestBlock) return NO_EVIDENCE

    // Pillai's trace, which for one response is the share of ‖e‖² that the block explains.
    const sums = e.vectors.map((score) => z.vectors.map((values) => dot(space, values, score)))
    const coordinates = sums.map((each) => z.factor.coordinates([...each]))
    const trace = z.vectors.reduce(
      (sum, _, k) => sum + e.factor.energy(coordinates.map((each) => each[k])),
      0,
    )
    const rank = Math.min(z.vectors.length, e.vectors.length)
    const logTail = (value: number) =>
      logBetaTail(
        Math.min(value / rank, 1 - Number.EPSILON),
        degrees / 2,
        (rank * freedom - degrees) / 2,
      )

    let errors = e.vectors
    if (
      block.response !== JOINTLY &&
      fit.responses[block.response].clipRows.length > 0 &&
      block.columns.length === 1
    ) {
      const error = space.copy(e.vectors[0])
      z.factor
        .coefficients([...coordinates[0]])
        .forEach((c, k) => void axpy(space, -c, z.vectors[k], error))
      errors = [error]
    }
    const robust = sandwich(space, z.vectors, errors, sums.flat()) / terms.rowCount
    return { plain: logTail(trace), guarded: logTail(Math.min(trace, robust)) }
  })
}
