import type { Catalog } from '@vs/core'
import { serveJob } from '@vs/core/remote'
import { parentPort } from './platform'
import type { Message, Request } from './protocol'

/** Makes this thread serve a ThreadPool. Call it from the pool's `script`. */
export function serveTasks(catalog: Catalog): void {
  const port = parentPort()
  const send = (message: Message) => port.postMessage(message)
  const inputs = new Map<string, object>()

  async function runJobs({ hash, input, forget, jobs, first, next }: Request): Promise<void> {
    for (const unused of forget) inputs.delete(unused)
    if (input) inputs.set(hash, input)
    let index = first
    while (index < first + jobs.length) {
      // With nothing else to wait for, a task that never answers then ends its thread, and is named.
      port.unref?.()
      const outcome = await serveJob(catalog, inputs.get(hash) as object, jobs[index - first])
      port.ref?.()
      send({ kind: 'reply', index, outcome })
      if ('error' in outcome) return
      index = next ? Atomics.add(next, 0, 1) : index + 1
    }
  }

  port.addEventListener('message', ({ data }) =>
    runJobs(data).then(
      () => send({ kind: 'done' }),
      ({ message }) =>
        send({ kind: 'done', failure: `its result cannot be sent back. ${message}` }),
    ),
  )
  send({ kind: 'ready', tasks: catalog.names.tasks })
}
