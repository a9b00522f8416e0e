import { PluginError } from '@vs/core'
import { describeJob } from '@vs/core/remote'
import type { Pool } from 'workerpool'
import { type Handle, locateScript, makeThreadsSafeToEnd } from './platform'
import type { Reply, Request } from './protocol'
import type { SharedInput } from './shared-input'

/** A thread that is told to stop is killed after this long, as it may be deep in a task. */
const GRACE_MILLISECONDS = 1
/** workerpool waits for a thread to exit even if it has exited already. */
const LONGEST_CLOSE_MILLISECONDS = 1000

/** What went wrong on a thread, without workerpool's dump of its own state. */
function reasonOf(error: unknown): string {
  const { message } = error as Error
  const code = /exitCode: `(\d+)`/.exec(message)?.[1]
  if (code === '0') return 'it exited, or never answered'
  return code ? `it exited with code ${code}` : message.replace('Workerpool Worker error: ', '')
}

/** One thread that helps the calling thread, and a record of the inputs that it holds. */
export class Helper {
  /** Resolves once the thread has started, or has failed to. */
  readonly settled: Promise<void>
  /** Why it did not start, if it did not. */
  failure?: Error
  private readonly opened: Promise<Pool>
  private pool?: Pool
  private readonly held = new Map<string, WeakRef<SharedInput>>()
  private tasks: readonly string[] = []

  constructor(script: string | URL) {
    makeThreadsSafeToEnd()
    // Loaded here, so that a run which needs no thread does not wait for workerpool.
    this.opened = import('workerpool').then(({ default: workerpool }) =>
      // A pool of one, because a larger pool cannot tell which of its threads has which input.
      workerpool.pool(locateScript(script), {
        maxWorkers: 1,
        workerOpts: { type: 'module' },
        workerTerminateTimeout: GRACE_MILLISECONDS,
      }),
    )
    this.settled = this.start()
  }

  private async start(): Promise<void> {
    try {
      this.pool = await this.opened
      this.tasks = await this.pool.exec('listTasks')
      this.thread?.unref?.()
    } catch (cause) {
      this.failure = new PluginError(`A thread could not start: ${reasonOf(cause)}`, { cause })
    }
  }

  /** Referenced only while it works, so that idle threads cannot keep a stalled program alive. */
  private get thread(): Handle | undefined {
    return (this.pool as { workers?: { worker?: Handle }[] } | undefined)?.workers?.[0]?.worker
  }

  /** Whether it has started and knows the task. */
  canRun(task: string): boolean {
    return this.tasks.includes(task)
  }

  async run(
    input: SharedInput,
    work: Pick<Request, 'jobs' | 'first' | 'next'>,
    onReply: (reply: Reply) => void,
  ): Promise<void> {
    const request: Request = { ...work, ...this.handOver(input) }
    this.thread?.ref?.()
    try {
      await this.pool?.exec('runJobs', [request], { on: onReply })
    } catch (cause) {
      const job = describeJob(work.jobs[0])
      throw new PluginError(`A thread failed while running ${job}: ${reasonOf(cause)}`, { cause })
    } finally {
      this.thread?.unref?.()
    }
  }

  /** A thread keeps an input for as long as the calling thread does. */
  private handOver(input: SharedInput): Pick<Request, 'hash' | 'input' | 'forget'> {
    const { hash, value } = input
    const isHeld = this.held.has(hash)
    this.held.set(hash, new WeakRef(input))
    const forget = [...this.held].filter(([, each]) => !each.deref()).map(([unused]) => unused)
    for (const unused of forget) this.held.delete(unused)
    return { hash, forget, input: isHeld ? undefined : value }
  }

  async close(): Promise<void> {
    this.thread?.ref?.()
    await (await this.opened).terminate(true, LONGEST_CLOSE_MILLISECONDS).catch(() => {})
  }
}
