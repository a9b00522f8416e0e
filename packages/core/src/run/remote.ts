/** What every Executor needs whose jobs leave the calling thread. */

import { InputError } from '../errors'
import type { Catalog } from '../plugins/catalog'
import { PluginError } from '../plugins/error'
import { mapObjects } from '../plugins/map-objects'
import { replaceWithSpecs, reviveSpecs, roleOf, type Spec } from '../plugins/spec'
import type { Job } from './executor'

/** A job as it travels: it survives structured cloning. */
export interface PackedJob {
  readonly task: string
  readonly args: unknown
  readonly seed: number
}

/** A job's result or error as it travels back: it survives structured cloning. */
export type JobOutcome =
  { readonly result: unknown } | { readonly error: Pick<Error, 'name' | 'message' | 'stack'> }

type TypedArray = Float64Array

/** Copies a value with each typed array in it replaced. An array met twice is replaced once. */
export function mapTypedArrays(value: unknown, swap: (array: TypedArray) => TypedArray): unknown {
  const swapped = new Map<object, TypedArray>()
  return mapObjects(value, (object) => {
    if (!ArrayBuffer.isView(object) || object instanceof DataView) return undefined
    if (!swapped.has(object)) swapped.set(object, swap(object as TypedArray))
    return swapped.get(object)
  })
}

/** Cloning a view takes its whole buffer along, and that may be all of a Workspace. */
export function trimViews(value: unknown): unknown {
  return mapTypedArrays(value, (array) =>
    array.byteLength < array.buffer.byteLength ? array.slice() : array,
  )
}

/** Only the parts that were built are built again: a Spec that the arguments hold as data stays data. */
export function packJob(task: { readonly name: string }, { args, seed }: Job<unknown>): PackedJob {
  const packed = mapObjects(args, (each) => roleOf(each) && { $built: replaceWithSpecs(each) })
  return { task: task.name, args: trimViews(packed), seed }
}

/** A PackedJob's arguments as they were given. */
export const unpackArgs = (catalog: Catalog, args: unknown) =>
  mapObjects(args, (each) => ('$built' in each ? catalog.revive(each.$built) : undefined))

/** Runs a job on a worker. It never throws: an error is a JobOutcome too. */
export async function serveJob(
  catalog: Catalog,
  input: object,
  { task, args, seed }: PackedJob,
  signal?: AbortSignal,
): Promise<JobOutcome> {
  try {
    const revived = unpackArgs(catalog, args)
    const result = await catalog.task(task).run(input as never, revived as never, { seed, signal })
    return { result: trimViews(result) }
  } catch (error) {
    return packError(error)
  }
}

export function packError(thrown: unknown): JobOutcome {
  const { name, message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown))
  return { error: { name, message, stack } }
}

/** The result that a JobOutcome holds. If it holds an error, that error is thrown. */
export function unpackOutcome<Result>(outcome: JobOutcome): Result {
  if ('result' in outcome) return outcome.result as Result
  const { name, message, stack } = outcome.error
  const Kind = [InputError, PluginError].find((kind) => new kind().name === name) ?? Error
  throw Object.assign(new Kind(message), { name, stack })
}

/** Words for what a job runs, such as `the task "refit" with the selector "first"`. */
export function describeJob({ task, args }: PackedJob): string {
  const parts = new Set<string>()
  const note = (role: string, { name, options }: Spec): unknown => {
    parts.add(`the ${role} "${name}"`)
    return reviveSpecs(options, note)
  }
  reviveSpecs(args, note)
  return `the task "${task}"${parts.size > 0 ? ` with ${[...parts].join(' and ')}` : ''}`
}
