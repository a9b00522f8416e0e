import type { Task } from '@vs/core'
import { foldTask } from './validate/fold'

export { bases } from '@vs/design'
export { families } from '@vs/families'
export type { Accuracy } from './accuracy'
export { withKind } from './bind'
export { models, type PluginOptions } from './catalog'
export { coefficientTable } from './coefficients'
export { loadModel } from './load'
export {
  needsAllRows,
  type Prediction,
  type PredictOptions,
  predict,
  predictInParts,
} from './predict'
export { type RegressionForecast, roleColumn } from './regression/kind'
export {
  type BaselineHazard,
  type Equations,
  type Law,
  type RegressionModel,
  regressionModel,
  type Term,
} from './regression/model'
export { fitRegression, hazardsOf, toModel } from './regression/refit'
export { checkSaved, checkVersion, modelSchema } from './saved'
export { type SavedSelection, type SelectedModel, saveSelection } from './selection'
export {
  crossValidate,
  type MethodError,
  type Validation,
  type ValidationOptions,
} from './validate/validate'

export const tasks: readonly Task[] = [foldTask]
export type { ModelInput } from './held'
export { interpolate } from './regression/interval'
