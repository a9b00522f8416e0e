export { basisFunction, type CubeFunction, synthesize } from './basis'
export * from './budget'
export * from './conditions'
export {
  type BallCounts,
  countBall,
  countBlock,
  countIndexSet,
  countLattice,
  countPatterns,
  patternCounter,
} from './counts'
export * from './draws'
export * from './fourier'
export * from './function-class'
export * from './index-sets'
export * from './levels'
export * from './logs'
export * from './multi-index'
export * from './observations'
export { choose, countingCost, indexSetTable } from './series'
export * from './signals'
