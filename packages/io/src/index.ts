export type { ReadOptions } from './options'
export { readTable } from './read'
