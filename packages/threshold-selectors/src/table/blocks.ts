import {
  checkNumber,
  checkOptionNames,
  createSpec,
  type DataInput,
  InputError,
  modulesOf,
  type Selector,
} from '@vs/core'
import { type FamilyInput, toFamily } from '@vs/families'
import { withWorkspaces } from '@vs/kernels'
import { toProblem } from './problem/problem'
import { describe } from './report/describe'
import type { BlocksModel } from './report/result'
import { viewsOf } from './report/views'
import { evidenceOf, limitWarnings, summaryOf } from './report/wording'
import type { ErrorRate } from './search/level'
import { searchRows } from './search/related-rows'

export interface BlocksOptions {
  /** α, the chance of selecting any column that adds nothing. By default 0.05. */
  readonly alpha?: number
  /** In place of `alpha`: the expected share of the selected columns that add nothing. */
  readonly fdr?: number
  /** Also selects every column that is related to the response, though the others make it needless. */
  readonly allRelevant?: boolean
  /** The response's law in the saved model. By default, the one that its values call for. */
  readonly family?: FamilyInput
}

function rateOf({ alpha, fdr }: BlocksOptions): ErrorRate {
  const limits = { above: 0, below: 1 }
  if (fdr === undefined) return { alpha: checkNumber('alpha', alpha ?? 0.05, limits) }
  if (alpha === undefined) return { fdr: checkNumber('fdr', fdr, limits) }
  throw new InputError('Give alpha or fdr, not both: they are two ways to limit false selections.')
}

/** Finds the columns that the responses depend on, whatever the shape of the dependence. */
export function blocks(options: BlocksOptions = {}): Selector<DataInput, BlocksModel> {
  checkOptionNames('blocks', options, ['alpha', 'fdr', 'allRelevant', 'family'])
  const rate = rateOf(options)
  const { allRelevant = false } = options
  if (typeof allRelevant !== 'boolean') {
    throw new InputError(`allRelevant must be true or false; got ${JSON.stringify(allRelevant)}.`)
  }
  const family = options.family === undefined ? undefined : toFamily(options.family)
  return {
    spec: createSpec('blocks', {
      ...rate,
      ...(allRelevant && { allRelevant }),
      ...(family && { family }),
    }),
    modules: modulesOf({ family }),
    async select(input, context = {}) {
      context.signal?.throwIfAborted()
      const problem = toProblem(input, family)
      const { model, related } = await withWorkspaces(async (allocate) => {
        const outcome = await searchRows(problem, rate, allocate, context)
        context.onProgress?.({ stage: 'Fitting the model', fraction: 0.9 })
        return {
          model: await describe(problem, outcome, allRelevant, context),
          related: outcome.data.warnings,
        }
      })
      context.onProgress?.({ stage: 'Done', fraction: 1 })
      const evidence = evidenceOf(model)
      return {
        selected: evidence.map(({ name }) => name),
        evidence,
        model,
        warnings: [...limitWarnings(model), ...related, ...problem.warnings],
        summary: summaryOf(model),
        views: viewsOf(model),
      }
    },
  }
}
