export { createBackgroundPool } from './background'
export { createThreadPool, type ThreadPool, type ThreadPoolOptions } from './pool'
