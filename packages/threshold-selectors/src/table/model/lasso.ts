import { assembleDataset, type Dataset } from '@vs/core'
import { lassoPath } from '@vs/lasso-path'
import { type Estimate, toEstimate } from './equations'
import type { Feature } from './features'
import type { Target } from './mixed-model'
import { widthOf } from './ridge'

const STEPS = 24
const TOLERANCE = 1e-3

export interface Paths {
  /** For each path: the responses that share it, and its grid. */
  readonly grids: readonly (readonly number[])[]
  /** For each response, a fit at each λ. */
  readonly estimates: readonly (readonly Estimate[])[]
}

/** Gaussian responses share one path, as they choose their predictors together. */
function shareOut(targets: readonly Target[]): number[][] {
  const all = targets.map((_, m) => m)
  return targets.every(({ family }) => family.isQuadratic) ? [all] : all.map((m) => [m])
}

/** The lasso on Features as they are scaled, on the rows that the targets weigh. */
export function fitLassos(
  data: Dataset,
  targets: readonly Target[],
  features: readonly Feature[],
  earlier?: Paths,
): Paths {
  const { rowCount, offset, trials, event, strata } = data
  const predictors = features.map(({ values }, j) => ({ name: `${j}`, values }))
  const paths = shareOut(targets).map((shared, p) => {
    const { family, observations } = targets[shared[0]]
    const responses = shared.map((m) => ({ ...data.responses[m], name: `y${m}` }))
    const input = assembleDataset({
      predictors,
      responses,
      offset,
      trials,
      event,
      strata,
      weights: observations.weights,
    })
    const grid = earlier
      ? { lambdas: earlier.grids[p] }
      : {
          lambdaCount: STEPS,
          lambdaRatio: features.length > rowCount || !family.isQuadratic ? 2e-3 : 1e-4,
        }
    const { steps, terms } = lassoPath(input, {
      family,
      standardize: false,
      tolerance: TOLERANCE,
      ...grid,
    })
    const estimates = shared.map((m, place) =>
      steps.map(({ active, coefficients, intercepts }) => {
        const width = widthOf(targets[m])
        const equations = coefficients
          .slice(place * width, (place + 1) * width)
          .map((slopes, k) => ({
            intercept: intercepts[place * width + k],
            slopes: new Map(
              active.map((term, i) => [features[Number(terms[term].predictor)], slopes[i]]),
            ),
          }))
        return toEstimate(equations, rowCount, offset?.values)
      }),
    )
    return { grid: steps.map(({ lambda }) => lambda), estimates }
  })
  return {
    grids: paths.map(({ grid }) => grid),
    estimates: paths.flatMap(({ estimates }) => estimates),
  }
}
