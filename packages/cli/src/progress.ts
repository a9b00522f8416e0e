import type { Progress } from '@vs/core'
import { oneLine } from './text'

/** A run shorter than this shows no bar, which would only flicker. */
const QUIET_MILLISECONDS = 300
const STEPS = 1000

export interface ProgressDisplay {
  onProgress(progress: Progress): void
  stop(): void
}

/** A bar on standard error, if that is a terminal. It changes no setting of the terminal. */
export async function openProgress(): Promise<ProgressDisplay | undefined> {
  if (!process.stderr.isTTY) return undefined
  const { default: bars } = await import('cli-progress')
  const bar = new bars.SingleBar(
    { format: '{bar} {percentage}% {stage}', barsize: 24, clearOnComplete: true, linewrap: true },
    bars.Presets.shades_classic,
  )
  const opened = performance.now()
  return {
    onProgress({ fraction, stage }) {
      if (performance.now() - opened < QUIET_MILLISECONDS) return
      const step = Math.round(fraction * STEPS)
      const payload = { stage: oneLine(String(stage)) }
      if (bar.isActive) bar.update(step, payload)
      else bar.start(STEPS, step, payload)
    },
    stop: () => bar.stop(),
  }
}
