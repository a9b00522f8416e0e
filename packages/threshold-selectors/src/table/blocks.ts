import { checkNumber, checkOptionNames, createSpec, type Dataset, type Selector } from '@vs/core'
import { withWorkspaces } from '@vs/kernels'
import { describe } from './describe'
import { Examiner } from './examiner'
import type { BlocksModel } from './model'
import { toProblem } from './problem'
import { Search } from './search'
import { viewsOf } from './views'
import { detailOf, limitWarnings, summaryOf } from './wording'

export interface BlocksOptions {
  /** α, the chance of selecting any column that adds nothing. By default 0.05. */
  readonly alpha?: number
}

/** Finds the columns that the responses depend on, whatever the shape of the dependence. */
export function blocks(options: BlocksOptions = {}): Selector<Dataset, BlocksModel> {
  checkOptionNames('blocks', options, ['alpha'])
  const alpha = checkNumber('alpha', options.alpha ?? 0.05, { above: 0, below: 1 })
  return {
    spec: createSpec('blocks', { alpha }),
    async select(data, context = {}) {
      context.signal?.throwIfAborted()
      const problem = toProblem(data)
      const model = await withWorkspaces(async (allocate) => {
        const search = new Search(new Examiner(problem, alpha, allocate), context)
        await search.run()
        return describe(search, alpha)
      })
      context.onProgress?.({ stage: 'Done', fraction: 1 })
      return {
        selected: model.columns.map(({ name }) => name),
        evidence: model.columns.map((column) => ({
          name: column.name,
          strength: -column.log10P,
          detail: detailOf(column),
        })),
        model,
        warnings: [...problem.warnings, ...limitWarnings(model)],
        summary: summaryOf(model),
        views: viewsOf(model),
      }
    },
  }
}
