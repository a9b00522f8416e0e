/** Small numerical helpers that the `@vs` packages share. They may change in any release. */

export {
  meanOf,
  medianInPlace,
  medianOf,
  medianOfSorted,
  selectRank,
  varianceOf,
  weightedSum,
} from './numeric/averages'
export { Cholesky, inner } from './numeric/cholesky'
export { logChoose } from './numeric/combinatorics'
export { clamp, extremesOf, range, sum } from './numeric/lists'
export { orderOf } from './numeric/order'
