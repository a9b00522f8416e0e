import type { Coefficient, Forecast, ModelKind, Rows } from '@vs/core'
import { type Prediction as AnyPrediction, type PredictOptions, withKind } from '@vs/models'
import { components } from '../components/choose'
import { nameOnScale } from '../components/gaussian/scale'
import { mixtureFamilies as families } from '../components/glm/catalog'
import { blendedForecast } from './blend'
import type { MixtureForecast } from './forecast'
import { FORMAT, type Mixture, type MixtureModel } from './mixture'
import { encoded, openMixture } from './saved'

function coefficients({
  components: groups,
  responses,
  terms,
  scales,
}: MixtureModel): Coefficient[] {
  return groups.flatMap(({ intercepts, coefficients: slopes, standardErrors }, k) =>
    responses.flatMap((name, m) => {
      const row = (term: string, estimate: number, standardError?: number | null): Coefficient => ({
        response: nameOnScale(name, scales?.[m]),
        group: k + 1,
        term,
        estimate,
        ...(standardError && { standardError }),
      })
      const used = terms.flatMap((term, j) =>
        slopes[m][j] === 0 ? [] : row(term, slopes[m][j], standardErrors?.coefficients[m][j]),
      )
      return [row('(intercept)', intercepts[m], standardErrors?.intercepts[m]), ...used]
    }),
  )
}

const mixtureKind: ModelKind<MixtureModel, MixtureForecast> = {
  open: openMixture,
  forecast: blendedForecast,
  coefficients,
}

export const models = { [FORMAT.format]: mixtureKind }

const bound = withKind<MixtureModel, MixtureForecast>({ models, components, families })

export const { loadModel, coefficientTable } = bound

export type Prediction = AnyPrediction<MixtureForecast & Required<Pick<Forecast, 'intervals'>>>

/** Applies a mixture, fitted or written by hand, to new rows. Columns are matched by name, and responses are optional. */
export const predict = (mixture: Mixture, rows: Rows, options?: PredictOptions) =>
  bound.predict(encoded(mixture), rows, options) as Prediction
