import { checkOptionNames, createSpec, InputError } from '@vs/core'
import type { Study } from '../../data/study'
import type { Combination, ComponentModel, SavedComponent } from '../../em/component'
import { logDensity, MOST_LOG_SPREAD, totalDistances } from './density'
import {
  describeNoise,
  type Form,
  factorCount,
  type GaussianComponent,
  noiseDimension,
} from './form'
import { freerNoise } from './free-noise'
import { fitGaussian } from './m-step'
import { neighbours } from './neighbours'
import { predictive } from './predictive'
import { workingResiduals } from './residuals'
import { unitsOnScale } from './scale'
import { withRoundOrigins } from './scale-search'
import { spreadResiduals } from './shapes'

function start({ responses, noise }: Study): Form {
  const text = responses.find(({ levels }) => levels)
  if (text) throw new InputError(`Response "${text.name}" is text; Gaussian noise needs numbers.`)
  if (noise.factors === 'always' && responses.length < 2) {
    throw new InputError('noise: correlated noise needs at least two responses.')
  }
  return {
    tails: noise.heavyTails === 'always' ? 'row' : 'gaussian',
    factors: factorCount(Number(noise.factors === 'always'), responses.length),
    isSkewed: false,
    scales: responses.map(() => null),
  }
}

const heldWithin = ([least, most]: readonly [number, number] = [0, 0]) =>
  [Math.max(least, -MOST_LOG_SPREAD), Math.min(most, MOST_LOG_SPREAD)] as const

function save(
  { responses }: Study,
  component: GaussianComponent,
  rewrite: (combination: Combination) => number[],
  order: readonly number[],
): SavedComponent {
  const { variances, loadings, shapes, scales } = component
  const units = responses.map((response, m) => unitsOnScale(response, scales[m]))
  const own = order.map((m) => shapes[shapes.length > 1 ? m : 0])
  return {
    units,
    scales: order.map((m) => scales[m] && { ...scales[m], range: responses[m].range }),
    fields: {
      variances: order.map((m) => units[m].scale * variances[m] * units[m].scale),
      // Adding zero turns −0, which JSON cannot hold, into 0.
      loadings: loadings.map((factor) => order.map((m) => units[m].scale * factor[m] + 0)),
      degreesOfFreedom: (shapes.length > 1 ? own : shapes).flatMap(({ degrees }) => degrees ?? []),
      ...(shapes[0].skew && { skews: own.map(({ skew = 1 }) => skew) }),
      ...(shapes[0].spread && {
        spreads: own.flatMap(({ spread }) =>
          spread ? { logFactor: rewrite(spread), range: heldWithin(spread.range) } : [],
        ),
      }),
    },
  }
}

/** Regressions with Gaussian or Student noise, which may be correlated, skewed or uneven, on a scale of the data's choosing. */
export function gaussianComponent(options: object = {}): ComponentModel<Form, GaussianComponent> {
  checkOptionNames('gaussian', options, [])
  return {
    spec: createSpec('gaussian'),
    canShare: true,
    start,
    fit: fitGaussian,
    logDensity,
    dimension: noiseDimension,
    residuals: workingResiduals,
    spreadResiduals,
    distances: totalDistances,
    neighbours,
    freerNoise,
    factors: ({ factors }) => factors,
    simplify: withRoundOrigins,
    describe: describeNoise,
    save,
    predict: predictive,
  }
}
