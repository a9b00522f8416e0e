import { InputError, type Model } from '@vs/core'
import { catalogOf, kindOf, type PluginOptions } from './catalog'
import { heldModel } from './held'
import { checkSaved, modelSchema } from './saved'

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new InputError('This is not a saved model: it is not valid JSON.')
  }
}

/** Checks a model that was saved as JSON, by this release or an earlier one, and brings it up to date. */
export function loadModel<Fitted extends Model = Model>(
  json: string | object,
  options: PluginOptions = {},
): Fitted {
  const saved = heldModel(typeof json === 'string' ? parseJson(json) : json) as Model
  const catalog = catalogOf(options)
  const { open } = kindOf(saved, catalog)
  if (!open) checkSaved(modelSchema, saved)
  const model = open?.(saved, catalog) ?? saved
  return (
    model.fallback ? { ...model, fallback: loadModel(model.fallback, options) } : model
  ) as Fitted
}
