import { range, sum } from '@vs/core/numeric'
import { paddedLength, symmetricProduct, withWorkspaces } from '@vs/kernels'
import { factorIndependent } from '../independent'
import type { Equation, Estimate } from './equations'
import type { Feature, Group } from './features'
import { type Block, fitMixedModel, type MixedFit, mixedCapacity } from './mixed-model'
import { RidgeDesign } from './ridge-design'
import type { Target } from './targets'

/** A Group as a Block of no more columns than rows, with the way back to its Features' coefficients. */
export interface Reduction extends Block {
  slopesOf(coefficients: Float64Array): [Feature, number][]
}

/** A ridge sees its columns only through XX′, so that any square root of that will do in their place. */
export function reduce({ name, features }: Group, rows: number): Reduction {
  if (features.length <= rows) {
    const slopesOf = (slopes: Float64Array) =>
      features.map((each, j): [Feature, number] => [each, slopes[j]])
    return { name, columns: features.map(({ values }) => values), slopesOf }
  }
  const kernel = withWorkspaces((allocate) => {
    const space = allocate(rows * (paddedLength(features.length) + paddedLength(rows)))
    const [transposed, products] = [space.matrix(features.length, rows), space.matrix(rows, rows)]
    features.forEach(({ values }, j) => {
      for (let row = 0; row < rows; row++)
        transposed.values[row * transposed.stride + j] = values[row]
    })
    symmetricProduct(space, transposed, transposed, products)
    return range(rows).map((row) => products.column(row).slice())
  })
  const trace = sum(kernel.map((each, row) => each[row]))
  const { factor, kept } = factorIndependent(rows, (i, j) => kernel[i][j], (1e-11 * trace) / rows)
  const coordinates = kernel.map((each) => factor.forward(kept.map((row) => each[row])))
  return {
    name,
    columns: kept.map((_, k) => Float64Array.from(coordinates, (each) => each[k])),
    slopesOf(coefficients) {
      const dual = factor.backward([...coefficients])
      return features.map((feature) => {
        let slope = 0
        for (let k = 0; k < kept.length; k++) slope += dual[k] * feature.values[kept[k]]
        return [feature, slope]
      })
    },
  }
}

export interface RidgeEstimate extends Estimate, MixedFit {}

export const widthOf = ({ family, observations }: Target) =>
  family.isCategorical && family.isRelative ? (observations.levels?.length ?? 1) : 1

/**
 * Fits each response by a mixed model.
 * @param earlier Fits on nearly the same rows, whose variances need only a few rounds to settle again.
 */
export type Ridge = (
  targets: readonly Target[],
  earlier?: { readonly estimates: readonly RidgeEstimate[]; readonly rounds: number },
) => RidgeEstimate[]

function equationOf(coefficients: Float64Array, blocks: readonly Reduction[]): Equation {
  let first = 1
  const slopes = blocks.flatMap(({ columns, slopesOf }) => {
    first += columns.length
    return slopesOf(coefficients.subarray(first - columns.length, first))
  })
  return { intercept: coefficients[0], slopes: new Map(slopes) }
}

/** Lends `use` a Ridge on some blocks, for these targets under any weights. */
export function withRidge<Result>(
  targets: readonly Target[],
  blocks: readonly Reduction[],
  use: (ridge: Ridge) => Result,
): Result {
  const rows = targets[0].observations.y.length
  const columns = blocks.flatMap((block) => block.columns)
  return withWorkspaces((allocate) => {
    const space = allocate(mixedCapacity(rows, columns.length, Math.max(...targets.map(widthOf))))
    const design = new RidgeDesign(space, rows, columns)
    return use((weighted, earlier) =>
      weighted.map((target, m) =>
        space.scoped(() => {
          const fit = fitMixedModel(design, blocks, target, earlier?.estimates[m], earlier?.rounds)
          return { ...fit, equations: fit.coefficients.map((each) => equationOf(each, blocks)) }
        }),
      ),
    )
  })
}
