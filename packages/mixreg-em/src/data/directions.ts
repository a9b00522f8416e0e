import { type Column, createRandom } from '@vs/core'
import { range } from '@vs/core/numeric'
import {
  axpy,
  crossProduct,
  dot,
  type Matrix,
  rescale,
  subtractProduct,
  Workspace,
} from '@vs/kernels'
import type { Study } from './study'
import { writeTerm } from './units'

export const MOST_DIRECTIONS = 128
/** Fewer terms are better chosen one by one. */
const FEWEST_TERMS = 6
const MOST_CELLS = 2e7
/** The rest of the rows' dimensions are left to show how large the noise is. */
const SHARE_OF_ROWS = 2 / 3
/** A level's effect is expected to be as large as that of two standard deviations of a number. */
const LEVEL_SCALE = 0.5

/** How many directions among the terms the diffuse effect has; none if there is to be no such effect. */
export function diffuseWidth({ terms, reference, parts }: Study): number {
  const rows = reference[0]?.values.length ?? 0
  if (
    !parts.includes('shrinkage') ||
    terms.length < FEWEST_TERMS ||
    rows * terms.length > MOST_CELLS
  )
    return 0
  return Math.min(terms.length, MOST_DIRECTIONS, Math.floor(SHARE_OF_ROWS * rows))
}

/** Gram–Schmidt, twice over. A column that the earlier ones span becomes zero. */
function orthonormalise(space: Workspace, matrix: Matrix): void {
  for (const j of range(matrix.columns)) {
    const column = matrix.column(j)
    const before = dot(space, column, column)
    for (let i = 0; i < 2 * j; i++) {
      axpy(space, -dot(space, matrix.column(i % j), column), matrix.column(i % j), column)
    }
    const after = dot(space, column, column)
    rescale(space, column, 0, after > 1e-24 * before ? 1 / Math.sqrt(after) : 0)
  }
}

/** A ridge is the same in any orthonormal basis, so subspace iteration will do for principal components. */
function findDirections(study: Study): Float64Array[] {
  const { terms, reference } = study
  const [rows, width] = [reference[0].values.length, diffuseWidth(study)]
  const priors = terms.map(({ code, scale }) => (code === undefined ? 1 : scale / LEVEL_SCALE))
  if (width === terms.length)
    return priors.map((prior, j) => new Float64Array(width).fill(prior, j, j + 1))
  const space = new Workspace((rows + 2) * (terms.length + width) + (terms.length + 2) * width)
  const [x, scores] = [space.matrix(rows, terms.length), space.matrix(rows, width)]
  const directions = space.matrix(terms.length, width)
  for (const [j, term] of terms.entries()) {
    writeTerm(reference, { ...term, scale: term.scale / priors[j] }, x.column(j))
  }
  const { normal } = createRandom(0, 'directions')
  for (const j of range(width)) scores.column(j).set(scores.column(j).map(normal))
  crossProduct(space, x, scores, directions)
  orthonormalise(space, directions)
  for (const j of range(width))
    subtractProduct(space, x, x.columns, directions.column(j), scores.column(j).fill(0))
  orthonormalise(space, scores)
  crossProduct(space, x, scores, directions)
  orthonormalise(space, directions)
  return range(width).map((j) => directions.column(j).map((value, i) => value * priors[i]))
}

const found = new WeakMap<readonly Column[], Float64Array[]>()

/** For each of the diffuse effect's terms, its coefficient on each standardised term of the Study. */
export function directionsOf(study: Study): Float64Array[] {
  const directions = found.get(study.reference) ?? findDirections(study)
  found.set(study.reference, directions)
  return directions
}
