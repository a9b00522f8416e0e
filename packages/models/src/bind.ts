import type { Forecast, Model, PluginModule, Rows } from '@vs/core'
import type { PluginOptions } from './catalog'
import { coefficientTable } from './coefficients'
import type { ModelInput } from './held'
import { loadModel } from './load'
import { type PredictOptions, predict } from './predict'

/** The same functions, for a package with a kind of Model of its own: they know it without being told. */
export function withKind<Fitted extends Model, Result extends Forecast>(own: PluginModule) {
  const add = <Options extends PluginOptions>(options?: Options) => ({
    ...options,
    plugins: [own, ...(options?.plugins ?? [])],
  })
  return {
    predict: (model: ModelInput, rows: Rows, options?: PredictOptions) =>
      predict<Result>(model, rows, add(options)),
    loadModel: (json: string | object, options?: PluginOptions) =>
      loadModel<Fitted>(json, add(options)),
    coefficientTable: (model: ModelInput, options?: PluginOptions) =>
      coefficientTable(model, add(options)),
  }
}
