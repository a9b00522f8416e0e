import { range } from '@vs/core/numeric'
import { dot, multiply, type Vector } from '@vs/kernels'
import { COLLINEAR, type Fit } from '../fit/fit'
import { sizeOf, TREND, widthOf } from '../problem/basis'
import type { Screen } from '../screen/screen'
import { type Block, boundOf, JOINTLY, newcomers } from '../screen/shortlist'
import { testBinary } from './binary'
import { confine, maskFor, noiseWithin } from './gaps'
import { productsOf, spanOf } from './span'
import { type LogPValues, NO_EVIDENCE, testJointly, testNumeric } from './statistics'

/** Takes out of unmapped functions what the members can predict of them. */
function residualise(fit: Fit, functions: readonly Vector[]): void {
  const { space, terms } = fit
  if (!terms.map) return void fit.project(...functions)
  for (const values of functions) {
    space.scoped(() => {
      const mapped = space.copy(values)
      terms.map?.apply(mapped)
      fit.subtractUnmapped(fit.project(mapped)[0].coefficients, values)
    })
  }
}

/**
 * The block's functions, on the mapped rows. In an interaction, an outside column first loses what
 * the members can predict of it, or it would take credit for their own unfitted interactions.
 */
export function functionsOf(fit: Fit, { columns, depth, family }: Block, mask?: Vector): Vector[] {
  const { terms, space } = fit
  const order = columns.length
  if (sizeOf(terms.bases, columns, depth, order) > terms.largestBlock) return []
  const factors = columns.map((column) =>
    order === 1 && depth === TREND && terms.hasRaw(column)
      ? [terms.unmapped(terms.trendOf(column))]
      : range(widthOf(terms.bases[column], depth, order)).map((index) =>
          terms.unmapped(terms.termOf([{ column, index }])),
        ),
  )
  if (order > 1) residualise(fit, factors.slice(family.members).flat())
  const functions = order > 1 ? productsOf(space, factors) : factors[0]
  for (const values of functions) {
    terms.map?.apply(values)
    if (mask) multiply(space, values, mask, values)
  }
  if (order === 1) confine(fit, functions, terms.bases[columns[0]], mask)
  return functions
}

/** The screen again, on an interaction's true functions: far cheaper than projecting them. */
function secondBound(
  { space, terms, regressors }: Fit,
  functions: Vector[],
  scores: readonly Vector[],
) {
  const constant = regressors[0].values ?? terms.mapped(regressors[0].term)
  const norm = dot(space, constant, constant)
  let energy = 0
  for (const values of functions) {
    const spread = dot(space, values, values) - dot(space, values, constant) ** 2 / norm
    for (const score of scores)
      energy += dot(space, values, score) ** 2 / Math.max(spread, COLLINEAR)
  }
  return boundOf(energy, functions.length * scores.length)
}

/** Tests whether a block explains a fit's scores. It may give up if its log p is above `needed`. */
export function testBlock(screen: Screen, fit: Fit, block: Block, needed = 0): LogPValues {
  const { space, freedom, terms, responses } = fit
  const { response, columns } = block
  return space.scoped(() => {
    const mask = maskFor(screen, fit, newcomers(block))
    const functions = functionsOf(fit, block, mask)
    const scores = fit.scores.filter(
      (_, r) =>
        !fit.noises[r].isExact && (response === JOINTLY ? !responses[r].isImplied : r === response),
    )
    if (functions.length * scores.length === 0) return NO_EVIDENCE
    if (columns.length > 1 && secondBound(fit, functions, scores) > needed) return NO_EVIDENCE
    fit.project(...functions)
    const z = spanOf(space, functions)
    const degrees = z.vectors.length * scores.length
    if (degrees === 0 || degrees >= freedom || degrees > terms.largestBlock) return NO_EVIDENCE

    const noise = mask ? noiseWithin(space, mask, scores) : 1
    if (response === JOINTLY) return testJointly(fit, z, spanOf(space, scores), noise, needed)
    const { likelihood } = responses[response]
    if (likelihood?.isBinary) return testBinary(fit, z, response, likelihood.observations.y)
    // An interaction would fit too much of the noise from which the sandwich takes the variances.
    const isWald = columns.length === 1
    return testNumeric(fit, z, scores[0], { freedom, noise, isWald })
  })
}
