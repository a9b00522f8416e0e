import type { Job } from './job'
import { UNREACHABLE } from './wording'

/** A file in the site's `examples` folder, and the question to put to it. */
export interface Example {
  readonly file: string
  readonly title: string
  readonly teaser: string
  /** Shown with the result, unless a setting was changed. */
  readonly note: string
  /** Real data has one. */
  readonly credit?: string
  readonly job: Partial<Job> & Pick<Job, 'command'>
}

export async function fetchExample({ file }: Example, signal: AbortSignal): Promise<File> {
  const blob = await fetch(`examples/${file}`, { signal })
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined)
  signal.throwIfAborted()
  if (!blob) throw new Error(UNREACHABLE)
  return new File([blob], file)
}
