import type { Job } from './job'

/** A file in the site's `examples` folder, and the question to put to it. */
export interface Example {
  readonly file: string
  readonly title: string
  readonly teaser: string
  /** Shown once the example is open. */
  readonly note: string
  /** Real data has one. */
  readonly credit?: string
  readonly job: Pick<Job, 'command' | 'response' | 'ignore'>
}
