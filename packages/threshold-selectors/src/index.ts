import type { Task } from '@vs/core'
import { sequenceSelectors, sequenceTasks } from './sequence'
import { blocks } from './table/blocks'
import { farScanTask } from './table/screen/far'

export { coefficientTable, crossValidate, loadModel, predict } from '@vs/models'
export * from './sequence'
export { type BlocksOptions, blocks } from './table/blocks'
export type * from './table/report/result'

export const selectors = { blocks, ...sequenceSelectors }

export const tasks: readonly Task[] = [farScanTask, ...sequenceTasks]
