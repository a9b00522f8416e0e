export {
  type CompareOptions,
  type Comparison,
  compareGroups,
  comparisonView,
} from './compare/compare'
export type { Bounds } from './data/prepare'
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
} from './model/mixture'
export { type Prediction, type PredictOptions, predict } from './model/predict'
export { loadModel } from './model/saved'
export type { MixtureOptions, NoiseName } from './options'
export { tasks } from './search/tasks'
export {
  type ChosenMixture,
  type CollectionOptions,
  lassoAuto,
  lassoMle,
  lassoRank,
  mixtureCollection,
  selectors,
} from './selectors'
