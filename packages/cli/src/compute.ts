import { type Catalog, type Context, type Criterion, InputError } from '@vs/core'
import type { CriterionFlags, RunFlags } from './flags'
import { loadCatalog, type PackageName } from './modules'
import { openProgress } from './progress'

export interface Timed<Result> {
  readonly result: Result
  /** The wall time of the work alone. */
  readonly seconds: number
}

/**
 * Runs `work` with the seed, progress bar and Executor that the flags ask for, and a Catalog of the
 * given packages and the plugins. Import what the work needs beforehand, to keep it off the clock.
 *
 * There is no handler for Ctrl-C, on purpose. A handler waits for the running task to end, whereas
 * the system stops every thread at once, and outputs are only ever written atomically.
 */
export async function compute<Result>(
  flags: RunFlags,
  packages: readonly PackageName[],
  work: (context: Context, catalog: Catalog) => Result | Promise<Result>,
): Promise<Timed<Result>> {
  const catalog = await loadCatalog({ packages, plugins: flags.plugin })
  const progress = await openProgress()
  try {
    const started = performance.now()
    const result = await work({ seed: flags.seed, onProgress: progress?.onProgress }, catalog)
    return { result, seconds: (performance.now() - started) / 1000 }
  } finally {
    progress?.stop()
  }
}

/** The Criterion that --criterion names, if it is given. The built-ins are in `slope-heuristic`. */
export function criterionOf(flags: CriterionFlags, catalog: Catalog): Criterion | undefined {
  if (flags.criterion !== undefined)
    return catalog.criterion(flags.criterion, flags.criterionOption)
  if (flags.criterionOption) throw new InputError('--criterion-option needs --criterion.')
  return undefined
}
