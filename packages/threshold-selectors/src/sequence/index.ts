import { coefficients, sequenceBlocks, stagedCoefficients } from './selectors'
import { replicatesTask } from './study'

export { type ExactError, exactError, MOST_EXACT_RELEVANT } from './exact-error'
export type { Finding, SequenceFit } from './findings'
export type { BlockOptions, CoefficientOptions } from './options'
export type { BlockRule, BlockTest, CoefficientRule } from './rules'
export {
  coefficients,
  type SequenceSelector,
  sequenceBlocks,
  stagedCoefficients,
} from './selectors'
export { type SimulationMethod, simulateSelection } from './simulate'
export { type Study, type StudyOptions, studyRecovery } from './study'

export const sequenceSelectors = {
  coefficients,
  'staged-coefficients': stagedCoefficients,
  'sequence-blocks': sequenceBlocks,
}

export const sequenceTasks = [replicatesTask]
