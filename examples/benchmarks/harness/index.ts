export * from './command'
export * from './markdown'
export * from './memory'
export * from './peer'
export * from './scratch'
export * from './timing'

/** The folder of real tables given with `--data`, if any. */
export const dataFolder = process.env.VS_BENCH_DATA
