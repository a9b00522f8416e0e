import { assembleDataset, type Dataset } from '@vs/core'
import { range } from '@vs/core/numeric'
import { lassoPath, type PathOptions } from '@vs/lasso-path'
import type { Feature } from './features'
import type { Folds, Validated } from './folds'
import { widthOf } from './ridge'
import { logLikelihoodOf } from './stack'
import type { Target } from './targets'

/** The dense end of a path is the slowest part, so a grid is tried only if the best λ ends the one before. */
const GRIDS = [
  { lambdaCount: 10, lambdaRatio: 0.03 },
  { lambdaCount: 14, lambdaRatio: 0.006 },
  { lambdaCount: 24, lambdaRatio: 1e-4 },
]
const TOLERANCE = 3e-3

/** For each λ, a fit of each of the `shared` responses, on the Features as they are scaled. */
function fitPath(
  data: Dataset,
  targets: readonly Target[],
  shared: readonly number[],
  features: readonly Feature[],
  grid: PathOptions,
) {
  const { offset, trials, event, strata } = data
  const { family, observations } = targets[shared[0]]
  const input = assembleDataset({
    predictors: features.map(({ values }, j) => ({ name: `${j}`, values })),
    responses: shared.map((m) => ({ ...data.responses[m], name: `y${m}` })),
    ...{ offset, trials, event, strata, weights: observations.weights },
  })
  const { steps, terms } = lassoPath(input, {
    family,
    standardize: false,
    tolerance: TOLERANCE,
    ...grid,
  })
  const width = widthOf(targets[shared[0]])
  return steps.map(({ lambda, active, coefficients, intercepts }) => {
    const used = active.map((term) => features[Number(terms[term].predictor)])
    const equations = coefficients.map((slopes, e) => ({
      intercept: intercepts[e],
      slopes: new Map(used.map((feature, i) => [feature, slopes[i]])),
    }))
    const equationsOf = (place: number) => equations.slice(place * width, (place + 1) * width)
    return { lambda, equationsOf }
  })
}

/**
 * For each response, the lasso at the λ of best held-out likelihood.
 * @param ofFolds The Features of each fold.
 */
export function validateLassos(
  data: Dataset,
  folds: Folds,
  features: readonly Feature[],
  ofFolds: readonly (readonly Feature[])[],
): Validated[] {
  function validate(shared: readonly number[], [grid, ...longer] = GRIDS): Validated[] {
    const whole = fitPath(data, folds.whole, shared, features, grid)
    const lambdas = whole.map(({ lambda }) => lambda)
    const paths = folds.targets.map((targets, fold) =>
      fitPath(data, targets, shared, ofFolds[fold], { lambdas }),
    )
    const best = shared.map((m, place) => {
      const heldOuts = lambdas.map((_, step) =>
        folds.heldOut(m, (fold) =>
          paths[fold][Math.min(step, paths[fold].length - 1)].equationsOf(place),
        ),
      )
      const scores = heldOuts.map((heldOut) => logLikelihoodOf(folds.whole[m], heldOut))
      const step = scores.indexOf(Math.max(...scores))
      const equations = whole[step].equationsOf(place)
      return {
        step,
        fit: { equations, eta: folds.etaOf(m, () => equations), heldOut: heldOuts[step] },
      }
    })
    const isTooShort = longer.length > 0 && best.some(({ step }) => step >= grid.lambdaCount - 2)
    return isTooShort ? validate(shared, longer) : best.map(({ fit }) => fit)
  }
  // Gaussian responses share one path, as they choose their predictors together.
  const all = range(folds.whole.length)
  const isShared = folds.whole.every(({ family }) => family.isQuadratic)
  return (isShared ? [all] : all.map((m) => [m])).flatMap((shared) => validate(shared))
}
