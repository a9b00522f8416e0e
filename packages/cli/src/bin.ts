#!/usr/bin/env node
// The command's threads run this same file, so that they find it however it was bundled.
import module from 'node:module'
import { setFlagsFromString } from 'node:v8'
import { isMainThread } from 'node:worker_threads'
import { guardOptimiser } from '@vs/kernels'
import { needsRestart, restart } from './address-space'
import { serveThread, setThreadScript } from './threads'

// From Node 22 on, compiled code is kept for the next run.
;(module as { enableCompileCache?(): void }).enableCompileCache?.()

if (!isMainThread) await serveThread()
else if (needsRestart()) await restart()
else {
  guardOptimiser()
  setThreadScript(import.meta.url)
  const { main } = await import('./program')
  // V8 inlines so much into these numerical loops that optimising them costs about as much CPU as
  // running them, on every thread. With a smaller budget they run as fast and leave cores free.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100')
  // An inlined `map` makes another kind of array than the plain one, so that all the code which
  // reads those arrays has to be optimised again.
  setFlagsFromString('--no-turbo-inline-array-builtins')
  await main(process.argv.slice(2))
}
