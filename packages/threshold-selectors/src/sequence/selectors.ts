import { type Context, createSpec, type Selector } from '@vs/core'
import type { Observations } from '@vs/sequence-model'
import { observedEnergies, searchBlocks } from './block-search'
import { searchCoefficients } from './coefficient-search'
import { type Findings, type SequenceFit, toSelection } from './findings'
import { type BlockOptions, type CoefficientOptions, checkOptions } from './options'
import { checkObservations, createReader, type Reader } from './reader'
import { type EstimatorName, type Rule, ruleOf } from './rules'

export type SequenceSelector = Selector<Observations, SequenceFit>

export const search = (reader: Reader, rule: Rule): Promise<Findings> =>
  rule.kind === 'coefficients'
    ? searchCoefficients(reader, rule)
    : searchBlocks(reader.d, rule, observedEnergies(reader, rule))

function createSelector(name: EstimatorName, options: BlockOptions): SequenceSelector {
  const spec = createSpec(name, options)
  checkOptions(name, options ?? {}, name === 'sequence-blocks')
  return {
    spec,
    async select(observations: Observations, context: Context = {}) {
      checkObservations(name, observations)
      const rule = ruleOf(spec, observations)
      const reader = createReader(observations, context, options.maxReads)
      return toSelection(await search(reader, rule), rule, observations, reader.reads)
    },
  }
}

/** Ĵ₁: selects the variables of every coefficient that passes a threshold. */
export const coefficients = (options: CoefficientOptions) => createSelector('coefficients', options)

/** Ĵ₁ by increasing order of interaction, stopping once `sparsity` variables are found. */
export const stagedCoefficients = (options: CoefficientOptions) =>
  createSelector('staged-coefficients', options)

/** Ĵ₂: selects a variable when its energy within some block of variables passes a threshold. */
export const sequenceBlocks = (options: BlockOptions) => createSelector('sequence-blocks', options)
