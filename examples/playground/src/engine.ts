import type { Progress } from '@vs/core'
import { proxy, type Remote, wrap } from 'comlink'
import type { Outcome } from './analysis'
import type { Job, Source } from './job'
import type { Preview } from './preview'
import type { WorkerApi } from './worker'

/** A Web Worker, and the file that it holds. */
class Session {
  readonly worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' })
  readonly remote: Remote<WorkerApi> = wrap(this.worker)
  readonly crash = new Promise<never>((_, reject) => {
    this.worker.onerror = ({ message = 'its script could not be loaded' }) =>
      reject(new Error(`The worker stopped: ${message}. Reload the page.`))
  })
  source?: Source
  isBusy = false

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

  /** Ends the worker and its threads: unlike a signal, that works in the midst of a long step. */
  cancel(): void {
    if (!this.session.isBusy) return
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
    } finally {
      session.isBusy = false
    }
  }
}
