import { fork } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'

/** The most memory, in MB, that a live process has held. Linux only: NaN elsewhere. */
export function peakMegabytesOf(pid: number | undefined): number {
  if (process.platform !== 'linux') return Number.NaN
  const status = readFileSync(`/proc/${pid}/status`, 'utf8')
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024
}

let probeCount = 0

/**
 * Turns a job into a function that runs it in a fresh process and gives that process's peak memory
 * in MB. The fresh process is the suite itself, stopped here: await this before anything else.
 */
export async function memoryProbe<Args extends unknown[]>(
  job: (...args: Args) => unknown,
): Promise<(...args: Args) => Promise<number>> {
  const id = probeCount++
  const request = JSON.parse(process.env.VS_BENCH_PROBE ?? '{}')
  if (request.id === id) {
    await job(...request.args)
    await new Promise((sent) => process.send?.({ peak: peakMegabytesOf(process.pid) }, sent))
    process.exit()
  }
  return async (...args) => {
    const env = { ...process.env, VS_BENCH_PROBE: JSON.stringify({ id, args }) }
    const child = fork(process.argv[1], { env, serialization: 'advanced' })
    let peak = Number.NaN
    child.on('message', (message: { peak?: number }) => {
      peak = message.peak ?? peak
    })
    const [status] = await once(child, 'close')
    if (status !== 0) throw new Error(`The memory probe ended with status ${status}.`)
    return peak
  }
}
