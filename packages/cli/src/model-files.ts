import { readFile } from 'node:fs/promises'
import {
  type Coefficient,
  type Dataset,
  InputError,
  isPluginError,
  type Model,
  type PluginModule,
  type Selection,
  type Spec,
} from '@vs/core'
import { writeJson, writeOutput } from './files'
import type { PluginFlags, SelectorFlags } from './flags'
import { loadModules, packagesOfFormat } from './modules'

interface Fitted<Own> {
  readonly result: Selection<Own>
  readonly data: Dataset
  readonly spec: Spec
  readonly modules?: readonly PluginModule[]
}

async function writeCoefficients(file: string, table: readonly Coefficient[]): Promise<void> {
  const { tableCsv } = await import('@vs/report/csv')
  const columns = ['response', 'group', 'term', 'estimate', 'standard_error']
  const rows = table.map(({ response, group = null, term, estimate, standardError = null }) => [
    response,
    group,
    term,
    estimate,
    standardError,
  ])
  await writeOutput(file, tableCsv({ columns, rows }))
}

/** Writes the files of --out and --coefficients. */
export async function writeModel<Own>(
  { out, coefficients }: SelectorFlags,
  { result, data, spec, modules }: Fitted<Own>,
  saved?: (selection: Selection<Own>, spec: Spec) => unknown,
): Promise<void> {
  if (out === undefined && coefficients === undefined) return
  const { coefficientTable, saveSelection, toModel } = await import('@vs/models')
  const model = toModel(result, data)
  if (out !== undefined)
    await writeJson(out, saved?.(result, spec) ?? saveSelection(result, spec, model))
  if (coefficients !== undefined)
    await writeCoefficients(coefficients, coefficientTable(model, { plugins: modules }))
}

/** A saved model of any kind, and the modules that it needs. */
export async function readModel(
  file: string,
  flags: PluginFlags,
): Promise<{ model: Model; plugins: PluginModule[] }> {
  const { loadModel } = await import('@vs/models')
  try {
    const saved = JSON.parse(new TextDecoder().decode(await readFile(file)))
    const packages = packagesOfFormat(saved?.model?.format ?? saved?.format)
    const plugins = await loadModules({ packages, plugins: flags.plugin })
    return { model: loadModel(saved, { plugins }), plugins }
  } catch (cause) {
    if (isPluginError(cause)) throw cause
    const { code, message } = cause as NodeJS.ErrnoException
    const known = code === 'ENOENT' ? 'There is no such file.' : message
    const reason = cause instanceof SyntaxError ? 'It is not valid JSON.' : known
    throw new InputError(`Cannot read the model "${file}". ${reason}`, { cause })
  }
}
