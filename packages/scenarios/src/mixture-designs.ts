import type { Random } from '@vs/core'

/** The regression of one group. */
export interface GroupDesign {
  /** Its relative size; 1 by default. */
  readonly size?: number
  /** β: for each response, the slopes of the first predictors. What is left unsaid is zero. */
  readonly slopes: readonly (readonly number[])[]
  /** The intercept of every response. */
  readonly level?: number
  /** The noise's standard deviation, or its scale if it is Student's; 1 by default. */
  readonly spread?: number
}

/** A mixture of regressions on standard normal predictors. */
export interface MixtureDesign {
  /** n */
  readonly rows: number
  /** p */
  readonly predictors: number
  /** q */
  readonly responses: number
  readonly groups: readonly GroupDesign[] | ((random: Random) => GroupDesign[])
  /** ρ: predictors i and j have correlation ρ^|i − j| before they are shuffled. */
  readonly predictorCorrelation?: number
  /** The correlation of the noise between any two responses. */
  readonly noiseCorrelation?: number
  /** ν for Student noise. Uncorrelated responses each draw their own; correlated ones share a scale. */
  readonly degreesOfFreedom?: number
}

const repeat = <Item>(count: number, item: Item) => new Array<Item>(count).fill(item)

/** Response m gets `slopes`, from predictor m·step on. */
const staggered = (responses: number, step: number, slopes: readonly number[]) =>
  Array.from({ length: responses }, (_, m) => [...repeat(m * step, 0), ...slopes])

const size = (rows: number, predictors: number, responses: number) => ({
  rows,
  predictors,
  responses,
})

const diagonal = (...slopes: number[]) =>
  slopes.map((slope) => ({ slopes: staggered(4, 1, [slope]) }))

const sparse = [3, -1].map((slope) => ({ slopes: [repeat(5, slope)], spread: 0.5 }))

const threeEach = (responses: number, slope = 1) => ({
  slopes: staggered(responses, 3, repeat(3, slope)),
})

/** Six predictors, and slopes that are products of standard normal factors. */
function lowRank(rank: number, random: Random): GroupDesign {
  const factors = Array.from({ length: rank }, () => Array.from({ length: 6 }, random.normal))
  const slopes = Array.from({ length: 10 }, () => {
    const loadings = factors.map(() => random.normal())
    return factors[0].map((_, j) =>
      loadings.reduce((sum, each, f) => sum + each * factors[f][j], 0),
    )
  })
  return { slopes }
}

export const mixtureScenarios = {
  tall: { ...size(2000, 10, 10), groups: diagonal(3, -2) },
  small: { ...size(100, 10, 10), groups: diagonal(3, -2) },
  close: { ...size(100, 10, 10), groups: diagonal(5, 3) },
  'sparse-100': { ...size(100, 125, 1), groups: sparse },
  'sparse-200': { ...size(200, 125, 1), groups: sparse },
  opposite: {
    ...size(300, 200, 2),
    groups: [2, -2].map((slope) => ({ slopes: staggered(2, 2, repeat(3, slope)) })),
  },
  wide: {
    ...size(200, 500, 5),
    groups: (random) => {
      const values = Array.from({ length: 10 }, () => random.shuffle([3, -2, 1]))
      return [0, 1, 2].map((k) => ({
        slopes: Array.from({ length: 5 }, (_, m) => [
          ...repeat(2 * m, 0),
          values[2 * m][k],
          values[2 * m + 1][k],
        ]),
      }))
    },
  },
  'low-rank': {
    ...size(200, 30, 10),
    groups: (random) => [lowRank(2, random), lowRank(3, random)],
  },
  'one-group': { ...size(200, 50, 3), groups: [threeEach(3)] },
  noise: { ...size(200, 50, 2), groups: [{ slopes: [] }] },
  'heavy-tails': { ...size(400, 50, 2), groups: [threeEach(2)], degreesOfFreedom: 3 },
  'correlated-noise': { ...size(400, 50, 4), groups: [threeEach(4)], noiseCorrelation: 0.8 },
  'two-heavy-tails': {
    ...size(400, 50, 2),
    groups: [threeEach(2, 2), threeEach(2, -1)],
    degreesOfFreedom: 3,
  },
  'two-correlated-noise': {
    ...size(400, 50, 4),
    groups: [threeEach(4, 2), threeEach(4, -1)],
    noiseCorrelation: 0.8,
  },
  unequal: {
    ...size(400, 40, 2),
    groups: [
      { ...threeEach(2, 2), size: 9 },
      { ...threeEach(2, -1), spread: 0.5 },
    ],
  },
  'correlated-predictors': {
    ...size(300, 60, 2),
    groups: [
      { slopes: staggered(2, 5, [2, 0, -1.5, 1]) },
      { slopes: staggered(2, 5, [-1, 0, 1.5, 2]) },
    ],
    predictorCorrelation: 0.8,
  },
  'four-groups': {
    ...size(400, 30, 2),
    groups: [
      [3, 3],
      [3, -3],
      [-3, 3],
      [-3, -3],
    ].map((slopes) => ({ slopes: staggered(2, 1, slopes) })),
  },
  levels: {
    ...size(300, 40, 1),
    groups: [-5, 0, 5].map((level) => ({ ...threeEach(1), level })),
  },
  'own-predictors': {
    ...size(300, 100, 1),
    groups: staggered(3, 2, [3, -3]).map((slopes) => ({ slopes: [slopes], spread: 0.5 })),
  },
} satisfies Record<string, MixtureDesign>

export type MixtureScenario = keyof typeof mixtureScenarios
