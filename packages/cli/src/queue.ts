import type { QueueOptions } from '@vs/bullmq'
import type { Executor } from '@vs/core'
import { countOf } from '@vs/core/text'
import { versionOf } from './plugin-version'

/** What a run and a worker each tell the queue. */
export async function queueOptions(
  url: string,
  plugins: readonly string[] = [],
): Promise<QueueOptions> {
  const versions = plugins.map(async (plugin) => [`the plugin ${plugin}`, await versionOf(plugin)])
  return {
    url,
    password: process.env.VS_QUEUE_PASSWORD,
    versions: Object.fromEntries(await Promise.all(versions)),
  }
}

/** The Executor of --queue. Its client is loaded here and nowhere else in a run. */
export async function openQueue(
  url: string,
  plugins?: readonly string[],
): Promise<Executor & { close(): Promise<void> }> {
  const { createQueueExecutor } = await import('@vs/bullmq')
  const queue = await createQueueExecutor(await queueOptions(url, plugins))
  return {
    run: queue.run,
    async close() {
      await queue.close()
      if (queue.reused > 0) process.stderr.write(`Reused ${countOf(queue.reused, 'task')}.\n`)
    },
  }
}
