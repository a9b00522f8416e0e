import { availableParallelism } from 'node:os'
import { setFlagsFromString } from 'node:v8'
import { getEnvironmentData, setEnvironmentData, threadId } from 'node:worker_threads'
import type { ThreadPool } from '@vs/workers'
import { loadCatalog, type Modules } from './modules'

const MODULES_KEY = 'vs modules'

let script = ''

export function setThreadScript(url: string): void {
  script = url
}

/** Tells the threads that start from now on what to load. */
function prepareThreads(modules: Modules): Promise<typeof import('@vs/workers')> {
  setEnvironmentData(MODULES_KEY, modules)
  return import('@vs/workers')
}

/** Threads that compute beside the calling one. */
export async function openThreads(modules: Modules, workers?: number): Promise<ThreadPool> {
  return (await prepareThreads(modules)).createThreadPool({ script, workers })
}

/** Threads that compute in place of the calling one. */
export async function openBackgroundThreads(
  modules: Modules,
  workers: number,
): Promise<ThreadPool> {
  return (await prepareThreads(modules)).createBackgroundPool({ script, workers })
}

/**
 * V8 optimises each thread's code anew, on other cores. Once there are none to spare, it pays to
 * optimise only the hottest functions. The flag is Node 20's alone.
 */
function spareTheCores(): void {
  const isCrowded = 2 * (threadId + 1) > availableParallelism()
  if (isCrowded && process.version.startsWith('v20.'))
    setFlagsFromString('--interrupt-budget=500000')
}

/** The whole life of one of those threads. */
export async function serveThread(): Promise<void> {
  spareTheCores()
  const { serveTasks } = await import('@vs/workers/thread')
  serveTasks(await loadCatalog(getEnvironmentData(MODULES_KEY) as Modules))
}
