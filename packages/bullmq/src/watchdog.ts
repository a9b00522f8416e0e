import { InputError } from '@vs/core'
import type { Server } from './server'

const TICK_SECONDS = 1

export interface Signs {
  /** A request that a live server answers at once. */
  beat(): Promise<unknown>
  hasWorkers(): Promise<boolean>
}

/**
 * Rejects when the server or its last worker has been away for too long, or else when told to stop.
 * It counts ticks, not time, since this thread may itself be busy for a while.
 */
export function watch(
  server: Server,
  { beat, hasWorkers }: Signs,
  stop: AbortSignal,
): Promise<never> {
  const { label } = server.address
  const patience = server.settings.patienceSeconds / TICK_SECONDS
  let silentTicks = 0
  let idleTicks = 0

  async function tick(): Promise<void> {
    if (silentTicks++ >= patience) throw server.fault(server.silence)
    const hasWaited = silentTicks > 1
    await beat()
    silentTicks = 0
    // Beats that were held up all return together, before the workers can have reconnected.
    if (hasWaited) return
    idleTicks = (await hasWorkers()) ? 0 : idleTicks + 1
    if (idleTicks < patience) return
    throw new InputError(
      `No worker is serving the queue at ${label}. Start one with "vs worker --queue URL" and run again.`,
    )
  }

  return new Promise((_, reject) => {
    const timer = setInterval(() => tick().catch(reject), TICK_SECONDS * 1000)
    const end = () => {
      clearInterval(timer)
      reject(stop.reason)
    }
    stop.addEventListener('abort', end, { once: true })
  })
}
