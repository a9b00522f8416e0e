export * from './agreement'
export * from './disguise'
export * from './family-designs'
export * from './mixture-designs'
export {
  hardMixtures,
  levelRegressions,
  misfitRegressions,
  type Shape,
  simulateShape,
  singleRegressions,
} from './mixture-shapes'
export * from './recovery'
export * from './simulate-mixture'
export * from './study'
export * from './tables'
