// Node guards each WebAssembly memory with 10 GB of address space, which `ulimit -v` counts. The
// flag that makes it check bounds instead is slower, and works only when Node starts.
import { existsSync, readFileSync } from 'node:fs'

const FLAG = '--disable-wasm-trap-handler'
/** Linux alone enforces the limit. */
const LIMITS = '/proc/self/limits'

export function needsRestart(): boolean {
  if (process.execArgv.includes(FLAG) || !existsSync(LIMITS)) return false
  return /^Max address space +\d/m.test(readFileSync(LIMITS, 'utf8'))
}

/** Runs the same command in a Node that fits the limit, and ends as that one does. */
export async function restart(): Promise<void> {
  const { foregroundChild } = await import('foreground-child')
  // The C library would reserve another 64 MB for each thread.
  const env = { MALLOC_ARENA_MAX: '2', ...process.env }
  foregroundChild(process.execPath, [FLAG, ...process.execArgv, ...process.argv.slice(1)], { env })
}
