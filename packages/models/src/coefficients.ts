import { type Coefficient, InputError, type Model } from '@vs/core'
import { catalogOf, kindOf, type PluginOptions } from './catalog'

/** A row for each coefficient, in the user's units. */
export function coefficientTable(model: Model, options: PluginOptions = {}): Coefficient[] {
  const catalog = catalogOf(options)
  const table = kindOf(model, catalog).coefficients?.(model, catalog)
  if (table) return table
  throw new InputError(`A model of the format "${model.format}" has no coefficients.`)
}
