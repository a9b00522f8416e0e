import { refitTask } from './refit'
import { stability } from './stability'

export { type BoundSettings, type FalseSelectionBound, falseSelectionBound } from './bound'
export type { ClusterStability, GroupStability } from './groups'
export type { StabilityOptions, StabilitySelector, StableSelection } from './stability'
export type { Stability, VariableStability } from './tally'
export { stability }

export const selectors = { stability }
export const tasks = [refitTask]
