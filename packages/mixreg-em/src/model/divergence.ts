import {
  checkNumber,
  createRandom,
  DEFAULT_SEED,
  InputError,
  type Random,
  type Rows,
} from '@vs/core'
import { predictorValues, tableOf } from '@vs/core/columns'
import { range, sum } from '@vs/core/numeric'
import { randomGamma } from 'd3-random'
import { sampleVariance } from 'simple-statistics'
import { rowLogDensities } from '../em/loop'
import { type Mixture, type MixtureComponent, marginal } from './mixture'
import { place } from './place'
import { chancesAndMeans } from './predict'

export interface DivergenceOptions {
  /** About how many responses to draw in all; 20,000 by default, and at least two for each row. */
  readonly draws?: number
  readonly seed?: number
}

/** A Monte Carlo estimate, in nats for each row. */
export interface Divergence {
  readonly value: number
  readonly standardError: number
}

function drawNoise(
  { variances, loadings, degreesOfFreedom }: MixtureComponent,
  random: Random,
): number[] {
  const gamma = randomGamma.source(random.uniform)
  const scales = degreesOfFreedom.map((degrees) => 1 / Math.sqrt(gamma(degrees / 2, 2 / degrees)()))
  const factors = loadings.map(() => random.normal())
  return variances.map((variance, m) => {
    const shared = sum(loadings.map((factor, f) => factor[m] * factors[f]))
    return (shared + Math.sqrt(variance) * random.normal()) * (scales[m] ?? scales[0] ?? 1)
  })
}

function drawResponses(
  mixture: Mixture,
  x: readonly Float64Array[],
  rows: readonly number[],
  random: Random,
) {
  const { chances, means } = chancesAndMeans(mixture, x, rows)
  const y = mixture.responses.map(() => new Float64Array(rows.length))
  for (const row of rows) {
    let k = 0
    for (let left = random.uniform(); k < chances.length - 1 && left >= chances[k][row]; k++) {
      left -= chances[k][row]
    }
    for (const [m, noise] of drawNoise(mixture.components[k], random).entries()) {
      y[m][row] = means[k][m][row] + noise
    }
  }
  return y
}

/** The mean over the rows' x of E_s loss(log t − log s). */
function averageLoss(
  s: Mixture,
  t: Mixture,
  input: Rows,
  { draws = 20_000, seed = DEFAULT_SEED }: DivergenceOptions,
  loss: (logRatio: number) => number,
): Divergence {
  const order = s.responses.map((name) => t.responses.indexOf(name))
  if (order.includes(-1) || order.length !== t.responses.length) {
    throw new InputError('The two mixtures must have the same responses.')
  }
  const table = tableOf(input)
  const columns = [s, t].map(({ predictors }) => predictorValues(predictors, table))
  const complete = range(table.rowCount).filter((row) =>
    columns.flat().every((values) => !Number.isNaN(values[row])),
  )
  if (complete.length === 0) throw new InputError('No row has all the predictors.')
  const repeats = Math.max(2, Math.ceil(checkNumber('draws', draws, { min: 1 }) / complete.length))
  const rows = range(repeats * complete.length)
  const [xs, xt] = columns.map((all) =>
    all.map((values) =>
      Float64Array.from(rows, (row) => values[complete[Math.floor(row / repeats)]]),
    ),
  )
  const y = drawResponses(s, xs, rows, createRandom(seed, 'divergence'))
  const [logS, logT] = [place(s, xs, y, rows), place(marginal(t, order), xt, y, rows)].map(
    ({ frame, parameters }) => rowLogDensities(frame, parameters),
  )
  const losses = rows.map((row) => loss(logT[row] - logS[row]))
  // The rows' x are fixed, so only the spread within each of them is Monte Carlo error.
  const variances = complete.map((_, i) =>
    sampleVariance(losses.slice(i * repeats, (i + 1) * repeats)),
  )
  return {
    value: sum(losses) / rows.length,
    standardError: Math.sqrt(sum(variances) / repeats) / complete.length,
  }
}

/** KL^⊗n(s, t), averaged over the predictors of the given rows. */
export function klDivergence(s: Mixture, t: Mixture, rows: Rows, options: DivergenceOptions = {}) {
  return averageLoss(s, t, rows, options, (logRatio) => -logRatio)
}

/** JKL_ρ^⊗n(s, t) = KL^⊗n(s, (1 − ρ)s + ρt) / ρ, with ρ = ½ by default. */
export function jklDivergence(
  s: Mixture,
  t: Mixture,
  rows: Rows,
  options: DivergenceOptions & { readonly rho?: number } = {},
) {
  const rho = checkNumber('rho', options.rho ?? 0.5, { above: 0, below: 1 })
  return averageLoss(
    s,
    t,
    rows,
    options,
    (logRatio) => -Math.log1p(rho * Math.expm1(logRatio)) / rho,
  )
}
