import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { countOf } from '@vs/core/text'
import type { Command } from 'commander'
import { addPluginFlag, MOST_WORKERS, type PluginFlags } from '../flags'
import { ALL_PACKAGES, loadCatalog } from '../modules'
import { numberParser } from '../parsers'
import { printError } from '../print'
import { openBackgroundThreads } from '../threads'

/** A lost server is tried again twice a second, which is too often to tell. */
const MILLISECONDS_BETWEEN_REPEATS = 60_000

interface WorkerFlags extends PluginFlags {
  readonly queue: string
  readonly workers?: number
}

export function register(program: Command): void {
  const command = program
    .command('worker')
    .description('run the tasks that commands with --queue send, until stopped')
    .requiredOption('--queue <url>', 'the Redis or Valkey server, as redis://host:port')
    .option(
      '--workers <n>',
      'tasks to run at once, each on a thread (default: one for each core)',
      numberParser('--workers', { integer: true, min: 1, max: MOST_WORKERS }),
    )
  addPluginFlag(command).action(serve)
}

function createErrorLog(): (error: Error) => void {
  const recent = new Set<string>()
  return ({ message }) => {
    if (recent.has(message)) return
    recent.add(message)
    setTimeout(() => recent.delete(message), MILLISECONDS_BETWEEN_REPEATS).unref()
    printError(message)
  }
}

/** Resolves at the first Ctrl-C or SIGTERM. The next one ends the process, as it usually would. */
async function stopRequest(): Promise<void> {
  const heard = new AbortController()
  await Promise.any(['SIGINT', 'SIGTERM'].map((name) => once(process, name, heard)))
  heard.abort()
}

async function serve({ queue, plugin, workers = availableParallelism() }: WorkerFlags) {
  const { startQueueWorker } = await import('@vs/bullmq')
  const { queueOptions } = await import('../queue')
  const modules = { packages: ALL_PACKAGES, plugins: plugin }
  const catalog = await loadCatalog(modules)
  const threads = await openBackgroundThreads(modules, workers)
  const worker = await startQueueWorker({
    ...(await queueOptions(queue, plugin)),
    catalog,
    executor: threads,
    concurrency: workers,
    onError: createErrorLog(),
  })
  const stopped = stopRequest()
  process.stdout.write(`Serving ${worker.address} on ${countOf(workers, 'thread')}.\n`)
  await stopped
  process.stdout.write(
    'Finishing the tasks under way. Stop again to leave them to other workers.\n',
  )
  await worker.close()
  await threads.close()
}
