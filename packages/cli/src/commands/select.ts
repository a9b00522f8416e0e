import { InputError, type Selection } from '@vs/core'
import type { BlocksModel } from '@vs/threshold-selectors'
import type { Command } from 'commander'
import { addSelectorFlags, type SelectorFlags } from '../flags'
import { addTableFlags, type TableFlags } from '../input'
import { numberParser } from '../parsers'
import { runSelector, selectionJson } from '../run-selector'
import { oneLine, paragraphs, textTable } from '../text'

interface SelectFlags extends SelectorFlags, TableFlags {
  readonly method: string
  readonly alpha?: number
  readonly fdr?: number
  readonly allRelevant?: boolean
  readonly family?: string
}

/** The regression is for --out: it can be far longer than the answer. */
function blocksJson(selection: Selection<BlocksModel>): object {
  const { regression, ...fields } = selection.model
  return { ...selectionJson(selection), ...fields }
}

/** The summary, then the Selection's own tables: the evidence, and what is left. */
function blocksText({ summary = '', model, views = [] }: Selection<BlocksModel>): string {
  const tables = views.filter((view) => view.kind === 'table')
  const evidence = model.columns.length > 0 ? tables.shift() : undefined
  const left = tables[0]?.rows.map(([topic, text]) => oneLine(`  ${topic}: ${text}`))
  return paragraphs(
    oneLine(summary),
    evidence && textTable(evidence.columns, evidence.rows, { align: 'lrr' }),
    left && ['Searched single columns, pairs and triples. What is left:', ...left].join('\n'),
  )
}

function run(file: string, flags: SelectFlags): Promise<void> {
  const { method, alpha, fdr, allRelevant, family } = flags
  if (method === 'lasso' && alpha !== undefined) {
    throw new InputError(
      '--alpha is an error level, which the lasso does not have. For the elastic net, use --option alpha=X.',
    )
  }
  const output = method === 'blocks' && { json: blocksJson, text: blocksText }
  return runSelector<BlocksModel>(file, flags, {
    method,
    options: { alpha, fdr, allRelevant, family },
    ...output,
  })
}

export function register(program: Command): void {
  const command = program
    .command('select')
    .description(
      'find the columns that a response depends on, whatever the shape of the dependence',
    )
    .argument('<file>', 'a table')
    .option(
      '--method <name>',
      "blocks, lasso, lasso-auto, lasso-mle, lasso-rank or a plugin's",
      'blocks',
    )
    .option(
      '--alpha <x>',
      'for blocks, the chance of selecting any column that adds nothing (default: 0.05)',
      numberParser('--alpha', { above: 0, below: 1 }),
    )
    .option(
      '--fdr <q>',
      'for blocks, in place of --alpha: the expected share of false selections',
      numberParser('--fdr', { above: 0, below: 1 }),
    )
    .option(
      '--all-relevant',
      'for blocks, also list every related column under the one that stands for it',
    )
    .option(
      '--family <name>',
      "the response's law: gaussian, binomial, multinomial, poisson, negative-binomial, cox or a plugin's (default: as its values call for)",
    )
  addSelectorFlags(addTableFlags(command)).action(run)
}
