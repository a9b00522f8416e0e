import { countOf, type Dataset, type Selection, type Spec } from '@vs/core'
import { compute, criterionOf } from './compute'
import { checkOutputs, type Outputs, writeJson } from './files'
import type { SelectorFlags } from './flags'
import { readDataset, type TableFlags } from './input'
import { packagesOf } from './modules'
import { printResult } from './print'
import { paragraphs, textTable } from './text'

const SAVED_FORMAT = { format: 'vs-selection', version: 1 }
const MOST_ROWS_SHOWN = 40

/** A command's part in `runSelector`. Each function has a default that serves any Selection. */
export interface SelectorCommand<Model> {
  /** The selector's name in the Catalog. */
  readonly method: string
  /** From the command's own flags. Undefined ones are dropped; --option and --criterion are added. */
  readonly options?: object
  /** The command's own fields of the JSON document. */
  json?(selection: Selection<Model>, data: Dataset): object
  text?(selection: Selection<Model>, data: Dataset): string
  /** What --out saves. */
  saved?(selection: Selection<Model>, spec: Spec): unknown
  /** Files of the command's own flags, checked with --out and --report before any work. */
  readonly outputs?: Outputs
  /** Writes those files. */
  write?(selection: Selection<Model>, data: Dataset): Promise<void>
}

export function selectionJson({ selected, evidence, summary }: Selection): object {
  return { selected, evidence, summary }
}

export function selectionText({ selected, evidence, summary }: Selection, data: Dataset): string {
  const byName = new Map(evidence.map((each) => [each.name, each]))
  const rows = selected.map((name) => [name, byName.get(name)?.strength, byName.get(name)?.detail])
  return paragraphs(
    summary ?? `Selected ${selected.length} of ${countOf(data.predictors.length, 'predictor')}.`,
    rows.length > 0 && textTable(['variable', 'strength', ''], rows, { most: MOST_ROWS_SHOWN }),
  )
}

function savedSelection({ selected, evidence, model }: Selection, spec: Spec): unknown {
  return { ...SAVED_FORMAT, spec, selected, evidence, model }
}

/** Reads a table, runs a Selector on it as the flags say, writes the files and prints the result. */
export async function runSelector<Model = unknown>(
  file: string,
  flags: SelectorFlags & TableFlags,
  command: SelectorCommand<Model>,
): Promise<void> {
  const { method, json = selectionJson, text = selectionText, saved = savedSelection } = command
  checkOutputs({ '--out': flags.out, '--report': flags.report, ...command.outputs }, [file])
  const data = await readDataset(file, flags)
  const packages = [...packagesOf(method)]
  if (flags.criterion !== undefined) packages.push('slope-heuristic')

  const { result, seconds } = await compute(flags, packages, async (context, catalog) => {
    const options = { ...command.options, criterion: criterionOf(flags, catalog), ...flags.option }
    const selector = catalog.selector<Dataset, Model>(method, options)
    return { spec: selector.spec, selection: await selector.select(data, context) }
  })

  const { spec, selection } = result
  if (flags.out !== undefined) await writeJson(flags.out, saved(selection, spec))
  await command.write?.(selection, data)
  printResult(flags, {
    json: () => json(selection, data),
    text: () => text(selection, data),
    warnings: selection.warnings,
    seconds,
  })
}
