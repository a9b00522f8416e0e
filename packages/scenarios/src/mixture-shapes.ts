import { createRandom, type Dataset, type Random, toDataset } from '@vs/core'
import { range, sum } from '@vs/core/numeric'

/** A table whose truth is not a mixture of straight lines on tidy columns. */
export interface Shape {
  readonly rows: number
  readonly clusters: number
  /** Among x1 to x10, which are standard normal, and any others that `draw` adds. */
  readonly selected: readonly string[]
  /** The responses of a row, and any predictor that is to replace or join the usual ones. */
  draw(x: readonly number[], random: Random): Record<string, number | string | null>
}

const PREDICTORS = 10
const gamma = (shape: number, random: Random) =>
  sum(range(shape).map(() => -Math.log(1 - random.uniform())))
const coin = (random: Random, chance = 0.5) => random.uniform() < chance
/** The same for a level in every table. */
const effectOf = (level: number) => createRandom(level, 'level').normal()

const one = (
  selected: string[],
  y: (x: readonly number[], noise: number, random: Random) => number,
): Shape => ({
  rows: 400,
  clusters: 1,
  selected,
  draw: (x, random) => ({ y: y(x, random.normal(), random) }),
})

const X12 = ['x1', 'x2']

/** One regression each, which straight lines with even noise would split into groups. */
export const singleRegressions: Record<string, Shape> = {
  parabola: one(X12, ([a, b], e) => a * a + b + 0.5 * e),
  exponential: one(X12, ([a, b], e) => Math.exp(a) + b + 0.5 * e),
  wave: one(X12, ([a, b], e) => Math.sin(3 * a) + b + 0.3 * e),
  plateau: one(X12, ([a, b], e) => 3 * Math.min(a, 0.3) + b + 0.4 * e),
  product: one(X12, ([a, b], e) => 2 * a * b + 0.5 * e),
  'gamma noise': one(X12, ([a, b], _, random) => 2 * a + b + gamma(2, random)),
  fan: one(X12, ([a, b], e) => 2 * a + b + Math.exp(0.7 * a) * e),
  'log-normal': one(X12, ([a, b], e) => Math.exp(1 + 0.8 * a + 0.5 * b + 0.4 * e)),
  proportion: one(X12, ([a, b], e) => 1 / (1 + Math.exp(-(1.5 * a + b + 0.6 * e)))),
}

/** Likewise, and none is among the models that the search has. */
export const misfitRegressions: Record<string, Shape> = {
  kink: one(X12, ([a, b], e) => 2 * Math.abs(a) + b + 0.4 * e),
  ridge: one(X12, ([a, b], e) => 3 * Math.tanh(a + b) + 0.4 * e),
  cone: one(X12, ([a, b], e) => 2 * Math.hypot(a, b) + 0.4 * e),
  'greater of two': one(X12, ([a, b], e) => 2 * Math.max(a, b) + 0.4 * e),
  'triple product': one([...X12, 'x3'], ([a, b, c], e) => a + b + c + a * b * c + 0.5 * e),
  'bow tie': one(X12, ([a, b], e) => 2 * a + b + (0.2 + Math.abs(a)) * e),
  'exponential noise': one(X12, ([a, b], _, random) => a + b + 1.5 * gamma(1, random)),
  'log-normal noise': one(X12, ([a, b], e) => a + b + Math.exp(0.9 * e)),
  'uniform noise': one(X12, ([a, b], _, random) => a + b + 3 * random.uniform()),
  'gamma response': one(X12, ([a, b], _, random) => Math.exp(0.6 * a + 0.4 * b) * gamma(2, random)),
}

const byLevel = (count: number, y: (level: number, x: readonly number[]) => number): Shape => ({
  rows: 600,
  clusters: 1,
  selected: ['site', ...X12],
  draw(x, random) {
    const level = random.integer(count)
    return { site: `s${level}`, y: y(level, x) + x[1] + 0.5 * random.normal() }
  },
})

/** One regression each, in which the effect of x1 depends on a known category. */
export const levelRegressions: Record<string, Shape> = {
  'slopes of 7 levels': byLevel(7, (level, [a]) => (1 + effectOf(level)) * a),
  'slopes of 40 levels': byLevel(40, (level, [a]) => effectOf(level + 40) + effectOf(level) * a),
  'curves of 7 levels': byLevel(7, (level, [a]) => a + (level + 1) * Math.exp(-a * a)),
  'cells of 12 levels': {
    ...byLevel(12, () => 0),
    draw([, b], random) {
      const [level, kind] = [random.integer(12), random.integer(4)]
      const y = 1.5 * effectOf(4 * level + kind) + b + 0.5 * random.normal()
      return { site: `s${level}`, x1: `k${kind}`, y }
    },
  },
}

const two = (rows: number, selected: string[], draw: Shape['draw']): Shape => ({
  rows,
  clusters: 2,
  selected,
  draw,
})

const crossing = ([a, b, c]: readonly number[], random: Random) =>
  (coin(random) ? 2 * a + b - c : 1 - 2 * a + b + c) + 0.5 * random.normal()

const withLevels = (rows: number, count: number) =>
  two(rows, ['site', ...X12], ([a, b], random) => {
    const level = random.integer(count)
    return {
      site: `s${level}`,
      y: (coin(random) ? 2 : -2) * a + b + effectOf(level) + 0.5 * random.normal(),
    }
  })

const X123 = [...X12, 'x3']

/** Real groups, beside something else that a plain mixture cannot express. */
export const hardMixtures: Record<string, Shape> = {
  'shared bend': two(500, X12, ([a, b], random) => ({
    y: (coin(random) ? 2 : -2) * a + b * b + 0.5 * random.normal(),
  })),
  'skewed noise': two(500, X12, ([a, b], random) => ({
    y: (coin(random) ? 2 : -2) * a + b + 0.5 * gamma(2, random),
  })),
  'log scale': two(500, X12, ([a, b], random) => ({
    y: Math.exp((coin(random) ? 0.8 * a : 1 - 0.5 * a) + 0.4 * b + 0.2 * random.normal()),
  })),
  gated: two(500, X123, ([a, b, c], random) => ({
    y: (coin(random, 1 / (1 + Math.exp(-2 * c))) ? 2 + a : -1 - a) + b + 0.5 * random.normal(),
  })),
  // Two measurements that both grow with size, and whose ratio tells the groups apart.
  proportions: two(200, X123, ([size, b, c], random) => {
    const k = Number(coin(random))
    const excess = 0.3 * b + k
    return {
      x1: 5 * size + excess,
      x2: 5 * size - excess,
      y: (4.5 + k) * size + c + k + 0.4 * random.normal(),
    }
  }),
  'seven groups': {
    rows: 1000,
    clusters: 7,
    selected: X12,
    draw([a, b], random) {
      const k = random.integer(7)
      return { y: 4 * k + ((k % 3) - 1) * a + b + 0.5 * random.normal() }
    },
  },
  'a 6% group': two(600, [...X123, 'x4', 'x5'], ([a, b, c, d, e], random) => ({
    y: (coin(random, 0.06) ? -1 : 1) * (a + b + c) + d - e + 0.5 * random.normal(),
  })),
  '200 responses': two(1000, X12, ([a, b], random) => {
    const sign = coin(random) ? 1 : -1
    return Object.fromEntries(
      range(200).map((m) => [`y${m + 1}`, sign * (a + 1) + b + random.normal()]),
    )
  }),
  '100 levels': withLevels(2000, 100),
  '1,000 levels': withLevels(10_000, 1000),
  'blank cells': two(500, X123, (x, random) => ({
    y: crossing(x, random),
    ...Object.fromEntries(x.map((value, j) => [`x${j + 1}`, coin(random, 0.1) ? null : value])),
  })),
  'code −999': two(500, X123, (x, random) => ({
    y: crossing(x, random),
    x1: coin(random, 0.08) ? -999 : x[0],
  })),
  'unit slip': two(500, X123, (x, random) => ({
    y: crossing(x, random),
    x1: (170 + 10 * x[0]) / (coin(random, 0.02) ? 100 : 1),
  })),
}

export function simulateShape({ draw, rows: usual }: Shape, seed: number, rows = usual): Dataset {
  const random = createRandom(seed, 'shape')
  const records = range(rows).map(() => {
    const x = range(PREDICTORS).map(() => random.normal())
    return { ...Object.fromEntries(x.map((value, j) => [`x${j + 1}`, value])), ...draw(x, random) }
  })
  return toDataset(records, { response: 'y*' })
}
