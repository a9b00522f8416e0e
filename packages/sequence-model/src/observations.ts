import { checkNumber, DEFAULT_SEED, deriveSeed, InputError } from '@vs/core'
import {
  type Coefficient,
  type CoefficientsInput,
  costOf,
  formatIndex,
  isWithin,
  MOST_VARIABLES,
  type MultiIndex,
  relevantVariables,
  toCoefficients,
} from './multi-index'

/** y_k = θ_k + ξ_k / √n, read on demand: there are far too many to list. */
export interface Observations {
  readonly d: number
  /** One over the variance of each coefficient. For a noise level σ, pass n / σ². */
  readonly n: number
  /** By default x1, x2, … */
  readonly names?: readonly string[]
  /** The largest Σ kᵢ⁴ that can be read, if there is a limit. */
  readonly budget?: number
  /** y_k, for an index in the sorted form that `toMultiIndex` and `indexSet` give. */
  read(index: MultiIndex): number
}

/** A function by its non-zero coefficients θ_k, among d variables, at sample size n. */
export interface SequenceModel<Signal = CoefficientsInput> {
  readonly d: number
  readonly n: number
  readonly signal: Signal
}

export function checkSizes({ d, n }: { d: number; n: number }): void {
  checkNumber('d', d, { integer: true, min: 1, max: MOST_VARIABLES })
  checkNumber('n', n, { above: 0 })
}

/** A model whose signal is checked and sorted, and has no zeros. */
export type CheckedModel = SequenceModel<readonly Coefficient[]>

export function checkModel(model: SequenceModel): CheckedModel {
  checkSizes(model)
  const signal = toCoefficients(model.signal, model.d).filter(({ value }) => value !== 0)
  return { d: model.d, n: model.n, signal }
}

const PER_WORD = 2 ** -32

/** A bijection of 32-bit words in which each input bit flips half the output bits. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x21f0aaad)
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97)
  return twice ^ (twice >>> 15)
}

/** ξ_k: a 64-bit hash of the key and the index, made normal by Marsaglia's polar method. */
function noiseAt(key: Int32Array, { variables, frequencies }: MultiIndex): number {
  let low = key[0]
  let high = key[1]
  for (let i = 0; i < variables.length; i++) {
    low = scramble(low ^ variables[i])
    high = scramble(high ^ frequencies[i] ^ low)
    low ^= scramble(high + ((variables[i] * PER_WORD) | 0))
  }
  while (true) {
    high ^= scramble(low + 1)
    low ^= scramble(high + 2)
    const u = 2 * PER_WORD * (low + 0.5)
    const squared = u * u + (2 * PER_WORD * (high + 0.5)) ** 2
    if (squared < 1) return u * Math.sqrt((-2 * Math.log(squared)) / squared)
  }
}

const byKey = (coefficients: readonly Coefficient[]) =>
  new Map(coefficients.map(({ index, value }) => [formatIndex(index), value]))

/** Simulated observations. One index and seed give one value, in whatever order they are read. */
export function observe(model: SequenceModel, seed = DEFAULT_SEED): Observations {
  const { d, n, signal } = checkModel(model)
  checkNumber('seed', seed, { integer: true })
  const key = Int32Array.of(deriveSeed(seed, 'low'), deriveSeed(seed, 'high'))
  const deviation = 1 / Math.sqrt(n)
  const values = byKey(signal)
  const relevant = new Set(relevantVariables(signal))
  const read = (index: MultiIndex) => {
    const mayCarry = isWithin(index.variables, relevant)
    const mean = mayCarry ? (values.get(formatIndex(index)) ?? 0) : 0
    return mean + deviation * noiseAt(key, index)
  }
  return { d, n, read }
}

export interface ObservedCoefficients extends Pick<Observations, 'd' | 'n' | 'names'> {
  readonly coefficients: CoefficientsInput
}

/** Your own y_k. Reading one that is not listed is an error, since a zero would pass for data. */
export function fromCoefficients(observed: ObservedCoefficients): Observations {
  checkSizes(observed)
  const { d, n, names } = observed
  const coefficients = toCoefficients(observed.coefficients, d, 'coefficients')
  const values = byKey(coefficients)
  const read = (index: MultiIndex) => {
    const value = values.get(formatIndex(index))
    if (value !== undefined) return value
    throw new InputError(
      `coefficients has no value at the index ${formatIndex(index)}. List it, or lower budget or maxOrder.`,
    )
  }
  const budget = coefficients.reduce(
    (most, { index }) => Math.max(most, costOf(index.frequencies)),
    1,
  )
  return { d, n, names, budget, read }
}
