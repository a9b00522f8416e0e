import { type Coefficient, InputError, type Model } from '@vs/core'
import { catalogOf, kindOf, type PluginOptions } from './catalog'
import { heldModel, type ModelInput } from './held'

/** A row for each coefficient, in the user's units. */
export function coefficientTable(fitted: ModelInput, options: PluginOptions = {}): Coefficient[] {
  const model = heldModel<Model>(fitted)
  const catalog = catalogOf(options)
  const table = kindOf(model, catalog).coefficients?.(model, catalog)
  if (table) return table
  throw new InputError(`A model of the format "${model.format}" has no coefficients.`)
}
