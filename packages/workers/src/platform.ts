/** Node's own modules, reached in a way that leaves nothing for a browser's bundler to resolve. */
const node = typeof process === 'undefined' ? undefined : process.getBuiltinModule

/** The cores that this program may use. */
export function countCores(): number {
  return node?.('node:os').availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1
}

/**
 * Node 20 can abort the whole process when a thread ends while V8 is still optimising its code: the
 * optimiser posts a garbage-collection task to a thread that Node has already struck off. Without
 * such tasks, V8 collects as the program allocates.
 */
export function makeThreadsSafeToEnd(): void {
  if (node && Number.parseInt(process.versions.node, 10) < 22) {
    node('node:v8').setFlagsFromString('--no-incremental-marking-task')
  }
}

/** workerpool takes a script as text, which in Node has to be a path. */
export function locateScript(script: string | URL): string {
  const text = String(script)
  return node && text.startsWith('file:') ? node('node:url').fileURLToPath(text) : text
}

/** What keeps a Node program or thread alive while it is referenced. Browsers have no such thing. */
export interface Handle {
  ref?(): void
  unref?(): void
}

/** A thread's line to the thread that started it. */
export function parentPort(): Handle | null | undefined {
  return node?.('node:worker_threads').parentPort
}
