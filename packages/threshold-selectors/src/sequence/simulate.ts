import {
  type Context,
  checkChoice,
  checkNumber,
  createRandom,
  DEFAULT_SEED,
  InputError,
  type Selection,
  type Spec,
} from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import { logChiSquareTail } from '@vs/core/tails'
import {
  type CheckedModel,
  checkModel,
  formatLogCount,
  observe,
  onRelevantOnly,
  type SequenceModel,
} from '@vs/sequence-model'
import { searchBlocks } from './block-search'
import { energyLaw } from './drawn-energies'
import { type Findings, type SequenceFit, toSelection } from './findings'
import { createReader } from './reader'
import { type BlockRule, type Rule, ruleOf } from './rules'
import { type SequenceSelector, search } from './selectors'
import { sparseBlocks } from './sparse-blocks'
import { sparseCoefficients } from './sparse-coefficients'

/**
 * - `sparse`: exact, drawing only what can pass. For Ĵ₁, and for Ĵ₂ up to order 2.
 * - `supports`: exact, drawing one energy for each set of variables. For Ĵ₂.
 * - `dense`: the Selector itself, on every coefficient.
 * - `bound`: Ĵ₂'s blocks of relevant variables only, which bounds its error from above.
 */
export const simulationMethods = ['sparse', 'supports', 'dense', 'bound'] as const
export type SimulationMethod = (typeof simulationMethods)[number]

/** The most parts of blocks that one draw by `supports` may add up. */
export const MOST_PARTS = 4e8

export type Simulator = (seed: number, signal?: AbortSignal) => Findings | Promise<Findings>

const sumOverTests = ({ tests }: BlockRule, logTerm: (order: number) => number) =>
  tests.reduce((sum, _, i) => sum + Math.exp(logTerm(i + 1)), 0)

/** The work of one draw by `supports`. */
export const countParts = (d: number, rule: BlockRule) =>
  sumOverTests(rule, (order) => logChoose(d, order) + order * Math.LN2)

/** ε: a bound on the mean number of irrelevant variables that Ĵ₂ selects. */
export const falseSelectionBound = (d: number, rule: BlockRule) =>
  sumOverTests(rule, (order) => {
    const { threshold, degrees } = rule.tests[order - 1]
    return Math.log(order) + logChoose(d, order) + logChiSquareTail(threshold, degrees)
  })

export const isSparse = (rule: Rule) => rule.kind === 'coefficients' || rule.tests.length <= 2

function bySupports(model: CheckedModel, rule: BlockRule): Simulator {
  const parts = countParts(model.d, rule)
  if (parts > MOST_PARTS) {
    throw new InputError(
      `Blocks of up to ${rule.tests.length} among ${model.d} variables have ${formatLogCount(Math.log(parts))} parts, too many to draw. Lower d, sparsity or maxOrder.`,
    )
  }
  const { source } = energyLaw(model, rule)
  return (seed, signal) => searchBlocks(model.d, rule, source(createRandom(seed), signal))
}

function amongRelevant(model: CheckedModel, rule: BlockRule): Simulator {
  const { variables, signal } = onRelevantOnly(model.signal)
  const simulate = bySupports({ d: variables.length, n: model.n, signal }, rule)
  return async (seed, abort) =>
    new Map([...(await simulate(seed, abort))].map(([j, finding]) => [variables[j - 1], finding]))
}

export function createSimulator(
  spec: Spec,
  model: CheckedModel,
  method: SimulationMethod,
): Simulator {
  const rule = ruleOf(spec, model)
  if (checkChoice('method', method, simulationMethods) === 'dense') {
    const maxReads = spec.options.maxReads as number | undefined
    return (seed, signal) => search(createReader(observe(model, seed), { signal }, maxReads), rule)
  }
  if (method === 'sparse' && isSparse(rule)) {
    const draw =
      rule.kind === 'blocks' ? sparseBlocks(model, rule) : sparseCoefficients(model, rule)
    return (seed) => draw(createRandom(seed))
  }
  if (method === 'sparse' || rule.kind !== 'blocks') {
    const scope = method === 'sparse' ? 'blocks of up to 2 variables' : 'blocks'
    throw new InputError(`method "${method}" serves ${scope} only.`)
  }
  return method === 'supports' ? bySupports(model, rule) : amongRelevant(model, rule)
}

/** One Selection with exactly the law of `selector.select(observe(model))`, at any size it can. */
export async function simulateSelection(
  selector: SequenceSelector,
  input: SequenceModel,
  { seed = DEFAULT_SEED, signal }: Context = {},
): Promise<Selection<SequenceFit>> {
  const model = checkModel(input)
  const rule = ruleOf(selector.spec, model)
  const simulate = createSimulator(selector.spec, model, isSparse(rule) ? 'sparse' : 'supports')
  const found = await simulate(checkNumber('seed', seed, { integer: true }), signal)
  return toSelection(found, rule, model)
}
