import type { Random } from '@vs/core'
import {
  autoregressive,
  bernoulli,
  type DrawColumns,
  halfText,
  independent,
  mixed,
  poisson,
  student,
  uniform,
  withProxy,
} from './tables-columns'
import type { Relation } from './tables-related'

export interface TableDesign {
  readonly rows: number
  readonly predictors: number
  readonly columns: DrawColumns
  /** The positions, from 1, of the columns that the mean of the response depends on. */
  readonly relevant: readonly number[]
  /** Further columns that `response` reads, after the relevant ones. */
  readonly spread?: readonly number[]
  /** One row's response, or its several responses. Text makes a categorical response. */
  response(x: readonly number[], random: Random, row: number): number | string | readonly number[]
  /** The chance that a predictor's cell is blanked once the response is drawn. */
  readonly missing?: number
  /** Noise that is related in this way is added to the response. */
  readonly relation?: Relation
  /** The response is a time, and then 1 for an event or 0 if it is censored. */
  readonly isSurvival?: boolean
}

const { PI, abs, cos, exp, floor, hypot, log, max, sin } = Math

type Mean = (x: readonly number[]) => number
type Response = TableDesign['response']

export const design = (
  rows: number,
  predictors: number,
  columns: DrawColumns,
  relevant: readonly number[],
  response: Response,
): TableDesign => ({ rows, predictors, columns, relevant, response })

const noisy =
  (mean: Mean, spread = 1): Response =>
  (x, random) =>
    mean(x) + spread * random.normal()

const friedmanMean: Mean = ([a, b, c, d, e]) =>
  10 * sin(PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e
const friedman = (rows: number, predictors: number, response = noisy(friedmanMean)) =>
  design(rows, predictors, uniform(), [1, 2, 3, 4, 5], response)

const noise = (draw: (random: Random) => number, columns = uniform()) =>
  design(500, 100, columns, [], (_, random) => draw(random))

const centredProduct = (size: number) => noisy((x) => x.reduce((all, u) => all * (u - 0.5), size))
const checkerboard = (squares: number) =>
  noisy(([a, b]) => (-1) ** (floor(squares * a) + floor(squares * b)))

const ishigami: Mean = ([a, b, c]) => sin(a) + 7 * sin(b) ** 2 + 0.1 * c ** 4 * sin(a)
const additive: Mean = ([a, b, c, d]) => a + 1.5 * sin(2 * b) + 0.7 * (c * c - 1) + 1.5 * exp(d / 2)
const kinked: Mean = ([a, b, c]) => a + abs(b) + Number(c > 0)
const sum: Mean = (x) => x.reduce((total, value) => total + value)
const product: Mean = ([a, b]) => a * b
const ofLevel = (level: number) => [0, 1, -1, 0.5, -0.5, 0][level % 6]
const ofMixed: Mean = ([a, b, c, d]) => 0.7 * log(a) + 1.2 * b + 0.4 * c + ofLevel(d)
const ofText: Mean = ([six, u, three, twenty]) =>
  ofLevel(six) + 3 * (three - 1) * (u - 0.5) + ofLevel(twenty)

const steps: Mean = ([a, b, c]) => 2 * Number(a > 0.8) + floor(4 * b) / 2 - 1.5 * Number(c < 0.3)
const corner: Mean = ([a, b]) => 3 * Number(a > 0 && b > 0)
const tree: Mean = ([a, b, c, d]) => (a > 0.5 ? 3 * Number(b > 0.3) : 2 * c + 2 * Number(d > 0.6))
const parity: Mean = (x) => (-1) ** sum(x)
const ring: Mean = ([a, b]) => 2 * Number(abs(hypot(a, b) - 0.65) < 0.2)
const sawtooth: Mean = ([a, b]) => 3 * ((6 * a) % 1) + cos(14 * PI * b)
const ratio: Mean = ([a, b]) => a / b
const largest: Mean = (x) => 2 * max(...x)

function likeliestClass([a, b, c]: readonly number[], random: Random): string {
  const utilities = [1.5 * a, b * b - 1, 1.5 * c, 0].map((mean) => mean + random.normal())
  return 'ABCD'[utilities.indexOf(max(...utilities))]
}

function threeResponses([a, b, c, d]: readonly number[], random: Random): number[] {
  const shared = random.normal()
  return [a + sin(2 * b), a - c * d, 0].map((mean) => mean + shared + random.normal())
}

const coins = (chance: number) => independent((random) => bernoulli(random, chance))

/** Tables of independent rows, with a known set of relevant columns. */
export const regularScenarios = {
  'friedman-100': friedman(500, 100),
  'friedman-1000': friedman(500, 1000),
  ishigami: design(1000, 100, uniform(-PI, PI), [1, 2, 3], noisy(ishigami)),
  interaction: design(1000, 500, uniform(), [1, 2], centredProduct(6)),
  'additive-ar': design(500, 200, autoregressive(0.7), [10, 12, 50, 100], noisy(additive)),

  'noise-gaussian': noise((random) => random.normal()),
  'noise-t3': noise((random) => student(random, 3)),
  'noise-lognormal': noise((random) => exp(random.normal())),
  'noise-cauchy': noise((random) => student(random, 1)),
  'noise-bernoulli': noise((random) => bernoulli(random, 0.05)),
  rare: noise((random) => bernoulli(random, 0.05), coins(0.03)),
  'scale-only': {
    ...design(500, 100, autoregressive(0.7), [], ([a], random) => exp(0.75 * a) * random.normal()),
    spread: [10],
  },

  'unequal-variance': design(
    500,
    100,
    autoregressive(0.7),
    [10],
    ([a], random) => 2 * a + exp(0.75 * a) * random.normal(),
  ),
  multiplicative: design(500, 100, autoregressive(0.7), [10, 50], ([a, b], random) =>
    exp(a + 0.7 * b + 0.7 * random.normal()),
  ),
  'low-noise': design(1000, 100, autoregressive(0.9), [10, 50, 80], noisy(kinked, 0.1)),
  mixed: design(600, 60, mixed, [1, 16, 31, 46], noisy(ofMixed)),
  'friedman-t2': friedman(500, 100, (x, random) => friedmanMean(x) + 2 * student(random, 2)),
  'friedman-small': friedman(150, 100),
  'friedman-weak': friedman(300, 100, noisy(friedmanMean, 4)),
  binary: friedman(1000, 100, (x, random) =>
    bernoulli(random, 1 / (1 + exp((14.4 - friedmanMean(x)) / 2))),
  ),
  triple: design(1000, 40, uniform(), [1, 2, 3], centredProduct(25)),
  'interaction-ar': design(1000, 100, autoregressive(0.7), [10, 50], noisy(product)),
  'interaction-weak': design(1000, 100, uniform(), [1, 2], centredProduct(2.2)),
  proxy: design(500, 100, withProxy, [1, 2], noisy(sum)),
  suppressor: design(
    500,
    100,
    autoregressive(0.9),
    [10, 11],
    noisy(([a, b]) => a - b, 0.5),
  ),
  twins: design(300, 100, autoregressive(0.95), [10, 50, 80], noisy(sum)),

  steps: design(500, 100, uniform(), [1, 2, 3], noisy(steps)),
  'checkerboard-2': design(500, 200, uniform(), [1, 2], checkerboard(2)),
  'checkerboard-4': design(1000, 200, uniform(), [1, 2], checkerboard(4)),
  'checkerboard-6': design(1000, 100, uniform(), [1, 2], checkerboard(6)),
  'corner-ar': design(1000, 100, autoregressive(0.8), [10, 50], noisy(corner, 0.3)),
  tree: design(600, 100, uniform(), [1, 2, 3, 4], noisy(tree, 0.5)),
  parity: design(500, 100, coins(0.5), [1, 2, 3], noisy(parity)),
  ring: design(800, 100, uniform(-1, 1), [1, 2], noisy(ring)),
  sawtooth: design(600, 100, uniform(), [1, 2], noisy(sawtooth)),
  ratio: design(500, 100, uniform(), [1, 2], noisy(ratio)),
  'ratio-ar': design(1000, 100, autoregressive(0.6), [10, 50], noisy(ratio, 0.5)),
  'maximum-ar': design(1000, 100, autoregressive(0.7), [10, 40, 70], noisy(largest, 0.5)),

  text: design(800, 60, halfText, [1, 2, 3, 5], noisy(ofText)),
  classes: design(800, 100, autoregressive(0.5), [10, 50, 80], likeliestClass),
  'noise-classes': design(500, 100, halfText, [], (_, random) => 'AAABBCD'[random.integer(7)]),
  counts: design(600, 100, autoregressive(0.5), [10, 50], ([a, b], random) =>
    poisson(random, exp(0.8 * a - abs(b))),
  ),
  'three-responses': design(600, 100, autoregressive(0.5), [10, 30, 50, 80], threeResponses),
  gaps: {
    ...design(2000, 100, autoregressive(0.7), [10, 12, 50, 100], noisy(additive)),
    missing: 0.1,
  },
  'rare-causes': design(
    600,
    100,
    coins(0.03),
    [1, 2, 3],
    noisy((x) => 3 * sum(x)),
  ),
  many: design(
    1000,
    200,
    autoregressive(0.5),
    Array.from({ length: 25 }, (_, k) => 8 * k + 1),
    noisy(sum),
  ),
} satisfies Record<string, TableDesign>
