import {
  checkNumber,
  createCatalog,
  createRandom,
  DEFAULT_SEED,
  InputError,
  type Random,
  type Rows,
} from '@vs/core'
import { tableOf } from '@vs/core/columns'
import { range, sum } from '@vs/core/numeric'
import { bases, encodeRows } from '@vs/design'
import { sampleVariance } from 'simple-statistics'
import { components } from '../components/choose'
import type { Predictive } from '../em/component'
import { lawsOf, softmax } from './forecast'
import type { Mixture } from './mixture'
import { encoded } from './saved'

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

function drawResponses(
  groups: readonly Predictive[],
  chances: readonly Float64Array[],
  random: Random,
): Float64Array[] {
  const y = groups[0].means.map((means) => new Float64Array(means.length))
  for (const row of y[0].keys()) {
    let k = 0
    for (let left = random.uniform(); k < chances.length - 1 && left >= chances[k][row]; k++)
      left -= chances[k][row]
    const drawn = groups[k].draw?.(row, random)
    if (!drawn) throw new InputError('The first mixture is of a kind that cannot be drawn from.')
    for (const [m, value] of drawn.entries()) y[m][row] = value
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
  const order = t.responses.map((name) => s.responses.indexOf(name))
  if (order.includes(-1) || order.length !== s.responses.length)
    throw new InputError('The two mixtures must have the same responses.')
  const [table, catalog] = [tableOf(input), createCatalog([{ bases, components }])]
  const [first, second] = [s, t]
    .map(encoded)
    .map((model) => lawsOf(model, encodeRows(model.encoding, table, catalog), catalog))
  const complete = range(table.rowCount).filter((row) =>
    [first, second].every(({ groups }) => Number.isFinite(groups[0].means[0][row])),
  )
  if (complete.length === 0) throw new InputError('No row has all the predictors.')
  const repeats = Math.max(2, Math.ceil(checkNumber('draws', draws, { min: 1 }) / complete.length))
  const random = createRandom(seed, 'divergence')
  const rounds = range(repeats).map(() => {
    const y = drawResponses(first.groups, first.chances, random)
    const logS = softmax(first.joint(y))
    return softmax(second.joint(order.map((m) => y[m]))).map((logT, row) => loss(logT - logS[row]))
  })
  const losses = complete.map((row) => rounds.map((round) => round[row]))
  // The rows' x are fixed, so only the spread within each of them is Monte Carlo error.
  return {
    value: sum(losses.map(sum)) / repeats / complete.length,
    standardError:
      Math.sqrt(sum(losses.map((each) => sampleVariance(each))) / repeats) / complete.length,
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
