export type { PredictOptions } from '@vs/models'
/** A search on a worker steers by the caller's criterion, so a worker that loads this module knows the built-in ones. */
export { criteria } from '@vs/slope-heuristic'
export {
  type CompareOptions,
  type Comparison,
  compareGroups,
  comparisonView,
} from './compare/compare'
export { components } from './components/choose'
export { mixtureFamilies as families } from './components/glm/catalog'
export { componentOf, type GroupModel, type GroupRows } from './components/lift'
export type { Frame } from './data/frame'
export type { Bounds } from './data/prepare'
export type { Part, Study } from './data/study'
export type {
  Component,
  ComponentModel,
  Posterior,
  Predictive,
  Structure,
  WorkingResidual,
} from './em/component'
export { fitRegressions } from './em/regressions'
export type { ChosenMixture } from './explain/selection'
export { type FitOptions, fitMixture, type MixtureFit } from './fit-mixture'
export {
  type Divergence,
  type DivergenceOptions,
  jklDivergence,
  klDivergence,
} from './model/divergence'
export type {
  FittedComponent,
  Mixture,
  MixtureComponent,
  MixtureModel,
  Predictor,
  Roles,
} from './model/mixture'
export { coefficientTable, loadModel, models, type Prediction, predict } from './model/predict'
export type { MixtureOptions, NoiseName } from './options'
export { tasks } from './search/tasks'
export {
  type CollectionOptions,
  lassoAuto,
  lassoMle,
  lassoRank,
  mixtureCollection,
  selectors,
} from './selectors'
