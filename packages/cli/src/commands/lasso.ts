import type { Catalog } from '@vs/core'
import type { LassoModel, LassoSelection, PathOptions } from '@vs/lasso-path'
import type { Command } from 'commander'
import { withEngine } from '../compute'
import { checkOutputs } from '../files'
import { addSelectorFlags, type SelectorFlags } from '../flags'
import { addTableFlags, readDataset, type TableFlags } from '../input'
import { printResult } from '../print'
import { writeReport } from '../report'
import { runSelector, selectionJson } from '../run-selector'
import { addLassoFlags, type LassoFlags, pathOptions } from './lasso-flags'

type Flags = LassoFlags & SelectorFlags & TableFlags

/** Any of these asks for one model, and not only for the path. */
const CHOOSING_FLAGS = [
  'rule',
  'folds',
  'subsetSize',
  'criterion',
  'criterionOption',
  'option',
  'stability',
  'stabilityThreshold',
  'out',
  'coefficients',
] as const

function buildParts(options: Record<string, unknown>, catalog: Catalog): PathOptions {
  const named = (['family', 'penalty', 'basis'] as const).flatMap((role) =>
    typeof options[role] === 'string' ? [[role, catalog.part(role, options[role])]] : [],
  )
  return { ...(catalog.revive(options) as PathOptions), ...Object.fromEntries(named) }
}

async function runPath(file: string, flags: Flags): Promise<void> {
  const { lassoPath, pathViews, prepareForLasso } = await import('@vs/lasso-path')
  const { pathJson } = await import('./lasso-json')
  const { pathSummary, pathText } = await import('./lasso-output')
  const options = pathOptions(flags)
  checkOutputs({ '--report': flags.report }, [file, ...(flags.plugin ?? [])])
  const {
    result: path,
    seconds,
    data,
  } = await withEngine({ ...flags, workers: 1 }, ['lasso-path'], async ({ catalog, time }) => {
    const parts = buildParts(options, catalog)
    const data = await readDataset(file, flags)
    const timed = await time(() => {
      const { prepared, options } = prepareForLasso(data, parts)
      return lassoPath(prepared.data, options)
    })
    return { ...timed, data }
  })
  const { warnings } = path
  if (flags.report !== undefined) {
    const result = { summary: pathSummary(path), views: pathViews(path), warnings }
    await writeReport(flags.report, {
      title: 'vs lasso',
      result,
      source: file,
      data,
      method: 'lasso',
      options,
    })
  }
  printResult(flags, { json: () => pathJson(path), text: () => pathText(path), warnings, seconds })
}

async function runChoice(file: string, flags: Flags): Promise<void> {
  const { pathJson } = await import('./lasso-json')
  const { choiceText } = await import('./lasso-output')
  const { folds, rule, subsetSize } = flags
  return runSelector<LassoModel>(file, flags, {
    method: 'lasso',
    title: 'vs lasso',
    options: {
      ...pathOptions(flags),
      wholePath: true,
      detectFamily: false,
      folds,
      rule,
      subsetSize,
    },
    json(selection) {
      const { path, lambda, crossValidation, model } = selection as LassoSelection
      return { ...pathJson(path), ...selectionJson(selection), lambda, crossValidation, model }
    },
    text: (selection) => choiceText(selection as LassoSelection),
    saved: ({ model }) => model,
  })
}

export function register(program: Command): void {
  const command = program
    .command('lasso')
    .description(
      'follow the lasso path of a generalised linear model, and optionally choose a model on it',
    )
    .argument('<file>', 'a table')
  addSelectorFlags(addTableFlags(addLassoFlags(command))).action((file: string, flags: Flags) =>
    CHOOSING_FLAGS.some((name) => flags[name] !== undefined)
      ? runChoice(file, flags)
      : runPath(file, flags),
  )
}
