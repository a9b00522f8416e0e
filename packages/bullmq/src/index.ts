export { createQueueExecutor, type QueueExecutor } from './executor'
export type { QueueOptions, Versions } from './options'
export { type QueueWorker, type QueueWorkerOptions, startQueueWorker } from './worker'
