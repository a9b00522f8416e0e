/**
 * A few variables explain a class or a spectrum best, but many small effects often predict it
 * better. So the forecast is blended with that of a cross-validated elastic net on all the columns.
 */
import {
  type ByResponse,
  type Context,
  type Dataset,
  type ForecastOptions,
  isInputError,
  type NewRows,
  type Selection,
} from '@vs/core'
import { clamp, sum } from '@vs/core/numeric'
import { columnFinder } from '@vs/design'
import { lasso } from '@vs/lasso-path'
import { predict as predictAny, type RegressionModel } from '@vs/models'
import { curveForecast } from '../curves/forecast'
import { equationsOf } from './classes'
import type { MixtureForecast } from './forecast'
import type { MixtureModel } from './mixture'

/** The correlation that the two forecasts' errors are taken to have. */
const ALIKE = 0.85
/** The shares of the ℓ₁ norm in the penalty that are tried. A ridge is slow on a wide table, and a lasso on many responses. */
const ALPHAS = { tall: [1, 0.2, 0], wide: [1, 0.2], curve: [0] }

/** The cross-validated error is flat about its least, so a coarse grid predicts as well as a fine one. */
const LAMBDA_COUNT = 30
/** Neighbouring points are nearly collinear, so the best ridge is very light. */
const LONG_PATH = { lambdaRatio: 1e-10, standardizeResponses: false }

export interface Blend {
  readonly model: RegressionModel
  /** Its part in a prediction. The mixture has the rest. */
  readonly share: number
}

async function bestElasticNet(
  data: Dataset,
  family: 'gaussian' | 'binomial' | 'multinomial',
  { seed, signal }: Context,
) {
  const shape =
    data.responses.length > 1
      ? 'curve'
      : data.predictorNames.length > data.rowCount
        ? 'wide'
        : 'tall'
  let best: { model: RegressionModel; error: number } | undefined
  for (const alpha of ALPHAS[shape]) {
    const { model, crossValidation } = await lasso({
      rule: 'min',
      alpha,
      lambdaCount: LAMBDA_COUNT,
      family,
      ...(shape === 'curve' && LONG_PATH),
    }).select(data, {
      seed,
      signal,
    })
    const error =
      (crossValidation?.errors[crossValidation.best] ?? Infinity) / data.responses.length
    if (!best || error < best.error) best = { model, error }
  }
  return best
}

/** The mixture's mean deviance or squared error on new rows, estimated from the training rows and from its size. */
function expectedError(
  { model, candidates = [], choice }: Selection<MixtureModel>,
  isClass: boolean,
  trainingError: () => number,
): number {
  const {
    logLikelihood = 0,
    dimension = 0,
    logMultiplicity = 0,
  } = candidates.find(({ id }) => id === choice?.id) ?? {}
  // A candidate's ℓ is net of what its shrunken coefficients cost.
  const shrunken = Math.max(model.logLikelihood - logLikelihood, 0)
  const optimism =
    (2 * (dimension + logMultiplicity) + shrunken) /
    (model.rows * (isClass ? 1 : model.responses.length))
  if (isClass) return (-2 * model.logLikelihood + shrunken) / model.rows + optimism
  const inflation = sum(
    model.components.map(({ weight, inflation = [1] }) => weight * inflation[0]),
  )
  return trainingError() * Math.max(Math.exp(optimism), inflation)
}

/** Gives a mixture of one class response, or of Gaussian responses and curves, its elastic net. */
export async function withBlend<Fitted extends MixtureModel>(
  selection: Selection<Fitted>,
  data: Dataset,
  context: Context,
  trainingError: () => number,
): Promise<Selection<Fitted>> {
  const { model } = selection
  const law = equationsOf(model).length === 1 ? model.components[0].noises?.[0].law.name : undefined
  const isClass = law === 'binomial' || law === 'multinomial'
  const isCurve = !model.component && model.curves?.some(({ stretches }) => stretches?.length)
  if (
    !(isClass || isCurve) ||
    model.subject ||
    model.trials ||
    model.offset ||
    model.terms.length === 0
  )
    return selection
  // A class may be too small for the folds, and the mixture then predicts alone.
  const net = await bestElasticNet(data, isClass ? law : 'gaussian', context).catch((error) => {
    if (!isInputError(error)) throw error
  })
  if (!net) return selection
  const ratio = Math.sqrt(expectedError(selection, isClass, trainingError) / net.error)
  const share = clamp((ratio * (ratio - ALIKE)) / (ratio * ratio + 1 - 2 * ALIKE * ratio), 0, 1)
  if (!(share > 0)) return selection
  const labelColumns = net.model.encoding.sources
    .filter(({ levels }) => levels)
    .map(({ name }) => name)
  return { ...selection, model: { ...model, blend: { model: net.model, share }, labelColumns } }
}

const mapResponses = <From, To>(
  values: Readonly<Record<string, From>>,
  change: (own: From, name: string) => To,
) => Object.fromEntries(Object.entries(values).map(([name, own]) => [name, change(own, name)]))

export function blendedForecast(
  model: MixtureModel,
  rows: NewRows,
  options: ForecastOptions,
): MixtureForecast {
  const own = curveForecast(model, rows, options)
  if (!model.blend) return own
  const { model: net, share } = model.blend
  const find = columnFinder(rows.table)
  if (net.encoding.sources.some(({ name }) => find(name) === undefined)) {
    return {
      ...own,
      warnings: [
        {
          code: 'fewer-columns',
          message: 'Predicted from the selected columns alone, as the rows lack others.',
        },
      ],
    }
  }
  const other = predictAny(net, rows.table)
  const moved = (values: ByResponse, from: ByResponse, to: ByResponse = from) =>
    mapResponses(values, (each, name) =>
      each.map((value, row) => value + share * (to[name][row] - from[name][row])),
    )
  const { predictions, probabilities, intervals } = own
  const shift = (values: ByResponse) => moved(values, predictions, other.predictions)
  return {
    ...own,
    predictions: shift(predictions),
    ...(probabilities && {
      probabilities: mapResponses(probabilities, (each, name) =>
        moved(each, each, other.probabilities?.[name]),
      ),
    }),
    ...(intervals && {
      intervals: { ...intervals, lower: shift(intervals.lower), upper: shift(intervals.upper) },
    }),
  }
}
