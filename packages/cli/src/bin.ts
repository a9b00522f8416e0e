#!/usr/bin/env node
// The command's threads run this same file, so that they find it however it was bundled.
import { isMainThread } from 'node:worker_threads'
import { serveThread, setThreadScript } from './threads'

if (isMainThread) {
  setThreadScript(import.meta.url)
  const { main } = await import('./program')
  await main(process.argv.slice(2))
} else await serveThread()
