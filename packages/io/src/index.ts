export { LIMITS } from './limits'
export type { ReadOptions } from './options'
export { readTable } from './read'
