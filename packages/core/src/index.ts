export type { Basis, Encoding, Imputation, Source, Variable } from './contracts/basis'
export type { Candidate, Choice, Criterion, Sample } from './contracts/criterion'
export type { Derivatives, Family, Observations, Shape } from './contracts/family'
export type {
  ByResponse,
  Coefficient,
  Forecast,
  ForecastOptions,
  Model,
  ModelKind,
  NewRows,
} from './contracts/model'
export type { Evidence, Groups, Selection, Selector } from './contracts/selector'
export type {
  Axis,
  BarsView,
  Curve,
  HeatMapView,
  Histogram,
  PlotView,
  Rule,
  Series,
  TableView,
  View,
} from './contracts/view'
export type { Cell, Column } from './data/column'
export { type CompleteCases, completeCases } from './data/complete-cases'
export {
  assembleDataset,
  type Dataset,
  type DatasetParts,
  type RowRoles,
  takeRows,
  type WeightKind,
} from './data/dataset'
export { type DataInput, datasetOf, fromXY, type XY } from './data/input'
export type { ColumnPatterns } from './data/names'
export type { Rows } from './data/new-rows'
export { dropRedundant } from './data/redundant'
export { type Roles, toDataset } from './data/roles'
export type { SparseColumns, SparseInput } from './data/sparse'
export { type Table, type TableInput, toTable } from './data/table'
export { splitUnits } from './data/units'
export { InputError, isInputError, type Warning } from './errors'
export { type Catalog, createCatalog, type PluginModule } from './plugins/catalog'
export { isPluginError, PluginError } from './plugins/error'
export { checkChoice, checkNumber, checkOptionNames, type Limits } from './plugins/options'
export {
  type BareCriterion,
  type BareSelection,
  type BareSelector,
  modulesOf,
  toCriterion,
  toSelector,
} from './plugins/parts'
export { createSpec, type Spec } from './plugins/spec'
export {
  type Batch,
  type Context,
  checkpoint,
  type Executor,
  inlineExecutor,
  type Job,
  type Progress,
  type RunOptions,
  runTasks,
  type Task,
  type TaskContext,
} from './run/executor'
export { createRandom, DEFAULT_SEED, deriveSeed, type Random, type StreamLabel } from './run/random'
