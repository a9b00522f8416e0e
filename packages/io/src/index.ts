export type { Cells } from './copy'
export { LIMITS } from './limits'
export type { ReadOptions, TableOptions } from './options'
export { readCells, readTable } from './read'
