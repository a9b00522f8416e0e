export { LIMITS } from './limits'
export type { ReadOptions, TableOptions } from './options'
export { readTable } from './read'
