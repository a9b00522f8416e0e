import type { Progress } from '@vs/core'
import { proxy, type Remote, wrap } from 'comlink'
import type { Outcome } from './analysis'
import type { Job, Source } from './job'
import type { Preview } from './preview'
import { inPageWords, UNREACHABLE } from './wording'
import type { WorkerApi } from './worker'

/** A Web Worker, and the file that it holds. */
class Session {
  readonly worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' })
  readonly remote: Remote<WorkerApi> = wrap(this.worker)
  readonly crash = new Promise<never>((_, reject) => {
    this.worker.onerror = ({ message }) => {
      this.isBroken = true
      reject(new Error(message ? `The computation stopped: ${message}` : UNREACHABLE))
    }
  })
  source?: Source
  isBusy = false
  /** It has crashed, or remembers a script that failed to load. */
  isBroken = false

  constructor() {
    // It may crash before any call is there to hear of it.
    this.crash.catch(() => {})
  }

  async open(source: Source): Promise<Preview> {
    const preview = await this.remote.open(source)
    this.source = source
    return preview
  }
}

/**
 * The page's side of the worker, which does one thing at a time. A call that is cancelled, or
 * overtaken by a later one, never settles.
 */
export class Engine {
  private session = new Session()

  open(source: Source): Promise<Preview> {
    return this.call((session) => session.open(source))
  }

  run(source: Source, job: Job, onProgress: (progress: Progress) => void): Promise<Outcome> {
    return this.call(async (session) => {
      if (session.source !== source) await session.open(source)
      const tell = (progress: Progress) => session.isBusy && onProgress(progress)
      return session.remote.run(job, proxy(tell))
    })
  }

  responsesOf(model: Blob) {
    return this.call(({ remote }) => remote.responsesOf(model))
  }

  predict(model: Blob, rows: Source, mayBeUnrelated: boolean) {
    return this.call(({ remote }) => remote.predictRows(model, rows, mayBeUnrelated))
  }

  /** Ends the worker and its threads: unlike a signal, that works in the midst of a long step. */
  cancel(): void {
    if (!this.session.isBusy && !this.session.isBroken) return
    this.session.isBusy = false
    this.session.worker.terminate()
    this.session = new Session()
  }

  private async call<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    this.cancel()
    const { session } = this
    session.isBusy = true
    try {
      return await Promise.race([work(session), session.crash])
    } catch (error) {
      session.isBroken ||= inPageWords((error as Error).message) === UNREACHABLE
      throw error
    } finally {
      session.isBusy = false
    }
  }
}
