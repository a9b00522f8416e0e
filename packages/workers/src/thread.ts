import type { Catalog } from '@vs/core'
import { serveJob } from '@vs/core/remote'
import workerpool from 'workerpool'
import { parentPort } from './platform'
import type { Reply, Request } from './protocol'

function reply(message: Reply): void {
  try {
    workerpool.workerEmit(message)
  } catch (error) {
    // workerpool would lose the message of a DOMException.
    throw new Error(`its result cannot be sent back. ${(error as Error).message}`)
  }
}

/** Makes this thread serve a ThreadPool. Call it from the pool's `script`. */
export function serveTasks(catalog: Catalog): void {
  const inputs = new Map<string, object>()

  async function runJobs({ hash, input, forget, jobs, first, next }: Request): Promise<void> {
    for (const unused of forget) inputs.delete(unused)
    if (input) inputs.set(hash, input)
    let index = first
    while (index < first + jobs.length) {
      // With nothing else to wait for, a task that never answers then ends its thread, and is named.
      parentPort()?.unref?.()
      const outcome = await serveJob(catalog, inputs.get(hash) as object, jobs[index - first])
      parentPort()?.ref?.()
      reply({ index, outcome })
      if ('error' in outcome) return
      index = next ? Atomics.add(next, 0, 1) : index + 1
    }
  }

  workerpool.worker({ runJobs, listTasks: () => catalog.names.tasks })
}
