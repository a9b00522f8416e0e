/** Small numerical helpers that the `@vs` packages share. They may change in any release. */
export { Cholesky, inner } from './numeric/cholesky'
export { logChoose } from './numeric/combinatorics'
export { extremesOf, range, sum } from './numeric/lists'
