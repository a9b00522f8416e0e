import { type Catalog, type Context, type Criterion, InputError } from '@vs/core'
import type { ThreadPool } from '@vs/workers'
import type { CriterionFlags, RunFlags } from './flags'
import { loadCatalog, type Modules, type PackageName } from './modules'
import { BAD_INPUT, printError } from './print'
import { openProgress } from './progress'
import { openThreads } from './threads'

export interface Timed<Result> {
  readonly result: Result
  /** The wall time of the work alone. */
  readonly seconds: number
}

/** What the flags set up for a computation. */
export interface Engine {
  readonly catalog: Catalog
  /** Runs work on the clock, with the seed, the Executor and a progress bar. */
  time<Result>(work: (context: Context) => Result | Promise<Result>): Promise<Timed<Result>>
}

type OpenExecutor = Pick<ThreadPool, 'run' | 'close'>

async function openExecutor(flags: RunFlags, modules: Modules): Promise<OpenExecutor | undefined> {
  if (flags.queue !== undefined)
    return (await import('./queue')).openQueue(flags.queue, flags.plugin)
  return flags.workers === 1 ? undefined : openThreads(modules, flags.workers)
}

/** A plugin can end the process without a word, by exiting or by a promise that never settles. */
function watchPlugins({ plugin, method, criterion }: RunFlags & Names): () => void {
  const report = () => {
    const names = [method, criterion].filter(Boolean).map((name) => `"${name}"`)
    const running = names.length > 0 ? ` while running ${names.join(' with ')}` : ''
    printError(
      `The plugin ${plugin?.join(' or ')} ended the program${running}: it exited, crashed or never answered.`,
    )
    process.exitCode = BAD_INPUT
  }
  if (plugin) process.once('exit', report)
  return () => process.off('exit', report)
}

type Names = Pick<CriterionFlags, 'criterion'> & { readonly method?: string }

/**
 * Lends `use` an Engine whose Catalog holds the given packages and the plugins.
 *
 * There is no handler for Ctrl-C, on purpose. A handler waits for the running task to end, whereas
 * the system stops every thread at once, and outputs are only ever written atomically.
 */
export async function withEngine<Result>(
  flags: RunFlags,
  packages: readonly PackageName[],
  use: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  const modules = { packages, plugins: flags.plugin }
  const stopWatching = watchPlugins(flags)
  let executor: OpenExecutor | undefined
  try {
    const catalog = await loadCatalog(modules)
    executor = await openExecutor(flags, modules)
    return await use({ catalog, time: (work) => time(work, { seed: flags.seed, executor }) })
  } finally {
    stopWatching()
    await executor?.close()
  }
}

async function time<Result>(
  work: (context: Context) => Result | Promise<Result>,
  context: Context,
): Promise<Timed<Result>> {
  const progress = await openProgress()
  try {
    const started = performance.now()
    const result = await work({ ...context, onProgress: progress?.onProgress })
    return { result, seconds: (performance.now() - started) / 1000 }
  } finally {
    progress?.stop()
  }
}

/** Times `work` on an Engine. Import what it needs beforehand, to keep that off the clock. */
export function compute<Result>(
  flags: RunFlags,
  packages: readonly PackageName[],
  work: (context: Context, catalog: Catalog) => Result | Promise<Result>,
): Promise<Timed<Result>> {
  return withEngine(flags, packages, ({ catalog, time }) =>
    time((context) => work(context, catalog)),
  )
}

/** The Criterion that --criterion names, if it is given. The built-ins are in `slope-heuristic`. */
export function criterionOf(flags: CriterionFlags, catalog: Catalog): Criterion | undefined {
  if (flags.criterion !== undefined)
    return catalog.criterion(flags.criterion, flags.criterionOption)
  if (flags.criterionOption) throw new InputError('--criterion-option needs --criterion.')
  return undefined
}
