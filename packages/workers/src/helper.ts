import { PluginError } from '@vs/core'
import { describeJob } from '@vs/core/remote'
import { startThread, type Thread } from './platform'
import type { Message, Reply, Request } from './protocol'
import type { SharedInput } from './shared-input'

/** One thread that helps the calling thread, and a record of the inputs that it holds. */
export class Helper {
  /** Resolves once the thread has started, or has failed to. */
  readonly settled: Promise<void>
  /** Why it did not start, if it did not. */
  failure?: Error
  private thread?: Thread
  private readonly held = new Map<string, WeakRef<SharedInput>>()
  private tasks: readonly string[] = []
  private onReply?: (reply: Reply) => void
  private onDone?: (failure?: string) => void
  /** Why the thread is no more. */
  private end?: string

  constructor(script: string | URL) {
    const start = () => {
      this.thread = startThread<Message>(script, {
        onMessage: (message) => this.hear(message),
        onEnd: (reason) => this.ended(reason),
      })
    }
    this.settled = this.attend(start).then((reason) => {
      if (reason) this.failure = new PluginError(`A thread could not start: ${reason}`)
    })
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
    this.onReply = onReply
    const reason = await this.attend(() => this.thread?.postMessage(request))
    if (!reason) return
    throw new PluginError(`A thread failed while running ${describeJob(work.jobs[0])}: ${reason}`)
  }

  async close(): Promise<void> {
    this.ended('it was stopped')
    await this.thread?.terminate()
  }

  /**
   * Sets the thread to work and waits for it, giving the reason if it fails. It is referenced only
   * meanwhile, so that idle threads cannot keep a stalled program alive.
   */
  private async attend(begin: () => void): Promise<string | undefined> {
    if (this.end) return this.end
    try {
      begin()
      this.thread?.ref?.()
      return await new Promise((resolve) => {
        this.onDone = resolve
      })
    } catch (error) {
      return (error as Error).message
    } finally {
      if (!this.end) this.thread?.unref?.()
    }
  }

  private hear(message: Message): void {
    if (message.kind === 'ready') this.tasks = message.tasks
    if (message.kind === 'reply') this.onReply?.(message)
    else this.onDone?.(message.kind === 'done' ? message.failure : undefined)
  }

  private ended(reason: string): void {
    this.end ??= reason
    this.onDone?.(this.end)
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
}
