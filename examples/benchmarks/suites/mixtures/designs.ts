import type { MixtureDesign } from '@vs/scenarios'

/** Three overlapping groups on four predictors, at any size. */
export const threeGroups = (rows: number, predictors: number, responses = 1): MixtureDesign => ({
  rows,
  predictors,
  responses,
  groups: [
    [3, 3, 0, -2],
    [-2, 1, 3, 1],
    [0, -3, -2, 3],
  ].map((slopes) => ({ slopes: [slopes, [0, ...slopes]].slice(0, responses) })),
})
