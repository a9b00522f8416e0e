import type { JobOutcome, PackedJob } from '@vs/core/remote'

/** Asks a thread to run jobs of a batch. It answers with a Reply for each job that it runs. */
export interface Request {
  /** The input's content hash, and the input itself unless the thread has it already. */
  readonly hash: string
  readonly input?: object
  /** Hashes of inputs that no batch can use again. */
  readonly forget: readonly string[]
  /** The batch's jobs from the index `first` on. The first one is this thread's. */
  readonly jobs: readonly PackedJob[]
  readonly first: number
  /** In shared memory, the index of the next unclaimed job. Without it, all of `jobs` are its own. */
  readonly next?: Int32Array
}

export interface Reply {
  readonly index: number
  readonly outcome: JobOutcome
}

/** What a thread says: that it is ready, a Reply, or that it has finished a Request. */
export type Message =
  | { readonly kind: 'ready'; readonly tasks: readonly string[] }
  | ({ readonly kind: 'reply' } & Reply)
  | { readonly kind: 'done'; readonly failure?: string }
