import {
  type Catalog,
  createCatalog,
  InputError,
  type Model,
  type ModelKind,
  type PluginModule,
} from '@vs/core'
import { bases } from '@vs/design'
import { families } from '@vs/families'
import { regressionKind } from './regression/kind'
import { migrateLasso } from './regression/open'
import { selectionKind } from './selection'

export interface PluginOptions {
  /** The modules that offer what a model names beyond the built-in regression: its kind, Family, Bases or component. */
  readonly plugins?: readonly PluginModule[]
}

export const models: Readonly<Record<string, ModelKind>> = {
  'vs-regression': regressionKind,
  'vs-lasso': { ...regressionKind, open: migrateLasso },
  'vs-selection': selectionKind,
}

export function catalogOf({ plugins = [] }: PluginOptions): Catalog {
  return createCatalog([{ models, families, bases }, ...plugins])
}

export function kindOf(model: Pick<Model, 'format'>, catalog: Catalog): ModelKind {
  if (typeof model?.format !== 'string')
    throw new InputError('This is not a model: it has no "format".')
  if (catalog.names.models.includes(model.format)) return catalog.modelKind(model.format)
  const owner = model.format === 'vs-mixture' ? '@vs/mixreg-em' : 'the plugin that made it'
  throw new InputError(`A model of the format "${model.format}" needs ${owner} among the plugins.`)
}
