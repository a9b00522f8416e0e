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
}

function blocksJson(selection: Selection<BlocksModel>): object {
  return { ...selectionJson(selection), ...selection.model }
}

/** The summary, then the Selection's own tables: the evidence, and what was not searched in full. */
function blocksText({ summary = '', model, views = [] }: Selection<BlocksModel>): string {
  const tables = views.filter((view) => view.kind === 'table')
  const evidence = model.columns.length > 0 ? tables.shift() : undefined
  const [shortfalls] = tables
  return paragraphs(
    oneLine(summary),
    evidence && textTable(evidence.columns, evidence.rows, { align: 'lrr' }),
    shortfalls
      ? `Searched single columns, pairs and triples, except:\n${textTable(shortfalls.columns, shortfalls.rows)}`
      : 'Searched single columns, pairs and triples.',
  )
}

function run(file: string, flags: SelectFlags): Promise<void> {
  const { method, alpha } = flags
  if (method === 'lasso' && alpha !== undefined) {
    throw new InputError(
      '--alpha is an error level, which the lasso does not have. For the elastic net, use --option alpha=X.',
    )
  }
  const output = method === 'blocks' && { json: blocksJson, text: blocksText }
  return runSelector<BlocksModel>(file, flags, { method, options: { alpha }, ...output })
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
  addSelectorFlags(addTableFlags(command)).action(run)
}
