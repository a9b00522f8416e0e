import type { Random } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { autoregressive, bernoulli, type DrawColumns, independent, poisson } from './tables-columns'
import { design, type TableDesign } from './tables-designs'
import { type Relation, relatedColumns, series, subjects } from './tables-related'

const { exp, log, min, sin } = Math

const normal = autoregressive(0)
const logistic = (eta: number) => 1 / (1 + exp(-eta))
const exponential = (random: Random) => -log(1 - random.uniform())

/** Amounts that are 0 in all but this share of the rows. */
const amounts = (share: number) =>
  independent((random) => bernoulli(random, share) * exp(3 + random.normal()))

/** Two classes, the rarer of which has exactly so many rows. */
const unbalanced = (rows: number, cases: number, columns: DrawColumns) =>
  design(rows, 200, columns, [], (_, __, row) => (row < cases ? 'case' : 'control'))

/** The response is the sum of the relevant columns' effects, and noise that is related as `relation` says. */
const related = (
  rows: number,
  relation: Relation,
  columns: DrawColumns,
  slopes: readonly number[] = [],
): TableDesign => ({
  ...design(
    rows,
    15,
    columns,
    range(slopes.length).map((j) => j + 1),
    (x) => sum(slopes.map((slope, j) => slope * x[j])),
  ),
  relation,
})

const patients = relatedColumns(subjects(8, 1), subjects(8, 0.5))
const nullSeries = (correlation: number, noise = 0) =>
  related(300, series(correlation, noise), relatedColumns(series(correlation, noise)))

/** The first column is text of so many levels. If `isShared`, half of the others are constant within a level. */
const sites =
  (count: number, isShared: boolean): DrawColumns =>
  (rows, columns, random) => [
    {
      values: new Float64Array(rows).map((_, row) => row % count),
      levels: range(count).map((k) => `s${1000 + k}`),
    },
    ...range(columns - 1).map((j) => {
      const ofSite = range(count).map(() => random.normal())
      return {
        values: new Float64Array(rows).map((_, row) =>
          isShared && j % 2 ? ofSite[row % count] : random.normal(),
        ),
      }
    }),
  ]

const weak = (
  rows: number,
  predictors: number,
  causes: number,
  slope: number,
  columns: DrawColumns,
) =>
  design(
    rows,
    predictors,
    columns,
    range(causes).map((k) => 1 + Math.floor((k * predictors) / causes)),
    (x, random) => slope * sum(x.map((value, k) => (k % 3 ? value : -value))) + random.normal(),
  )

/** Tables of the kinds that break the usual approximations. */
export const awkwardScenarios = {
  'noise-unbalanced-30': unbalanced(30, 6, normal),
  'noise-unbalanced-60': unbalanced(
    60,
    7,
    independent((random) => exp(random.normal())),
  ),
  'noise-mostly-zero': design(1000, 50, amounts(0.03), [], (_, random) => bernoulli(random, 0.05)),
  'noise-zero-amounts': design(
    1000,
    50,
    amounts(0.03),
    [],
    (_, random) => bernoulli(random, 0.1) * exp(random.normal()),
  ),
  'noise-rare-counts': design(200, 50, amounts(0.05), [], (_, random) =>
    poisson(random, 0.3 * exponential(random)),
  ),
  'noise-rare-large': design(
    1000,
    20,
    normal,
    [],
    (_, random) => random.normal() + 100 * bernoulli(random, 0.02),
  ),
  'noise-subjects': related(320, subjects(8, 0.7), patients),
  'noise-series-0.3': nullSeries(0.3),
  'noise-series-0.9': nullSeries(0.9),
  'noise-walks': nullSeries(1),
  'noise-blurred-walks': nullSeries(1, 2),

  'sparse-spend': design(3000, 25, amounts(0.04), [1], ([a], random) =>
    bernoulli(random, a > 0 ? 0.4 : 0.04),
  ),
  'rare-large': design(
    2000,
    10,
    normal,
    [1],
    ([a], random) => random.normal() + 100 * bernoulli(random, logistic(0.8 * a - 4.2)),
  ),
  'skew-spread': {
    ...design(
      1000,
      10,
      normal,
      [1],
      ([a, b], random) => a + exp(0.5 * b) * (exponential(random) - 1),
    ),
    spread: [2],
  },
  subjects: related(320, subjects(8, 0.7), patients, [0.8, 0.3]),
  walks: related(300, series(1), relatedColumns(series(1)), [0.4, 0.4]),
  survival: {
    ...design(500, 50, autoregressive(0.5), [10, 30], ([a, b], random) => {
      const [end, censoring] = [
        exponential(random) / exp(0.5 * a + 0.4 * b * b),
        exponential(random),
      ]
      return [min(end, censoring), Number(end < censoring)]
    }),
    isSurvival: true,
  },
  'rare-levels': design(
    2000,
    20,
    sites(25, false),
    [1, 2],
    ([site, a], random) => (site > 20 ? a * (-1) ** site : 0) + random.normal(),
  ),
  'pooled-levels': design(
    1000,
    20,
    sites(200, true),
    [1],
    ([site], random) => 1.5 * sin(site * site) + random.normal(),
  ),

  'weak-60': weak(1000, 100, 60, 0.11, normal),
  'weak-30': weak(600, 200, 30, 0.15, normal),
  'weak-30-ar': weak(600, 200, 30, 0.17, autoregressive(0.5)),
  'weak-30-close': weak(600, 200, 30, 0.22, autoregressive(0.8)),
  'weak-wide': weak(300, 600, 20, 0.3, autoregressive(0.3)),
} satisfies Record<string, TableDesign>
