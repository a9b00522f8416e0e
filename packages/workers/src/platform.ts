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
function makeThreadsSafeToEnd(): void {
  if (node && Number.parseInt(process.versions.node, 10) < 22) {
    node('node:v8').setFlagsFromString('--no-incremental-marking-task')
  }
}

/** Node reserves 512 MB of address space for each thread's code, which `ulimit -v` would count. */
const CODE_MEGABYTES = 64

/** What the starter of a thread hears from it. */
export interface Listener<Message> {
  onMessage(message: Message): void
  /** It died, or never came alive. */
  onEnd(reason: string): void
}

/** A Node worker thread or a Web Worker. */
export interface Thread {
  postMessage(message: unknown): void
  terminate(): unknown
  /** Node alone has these: a referenced thread keeps the program alive. */
  ref?(): void
  unref?(): void
}

export function startThread<Message>(
  script: string | URL,
  { onMessage, onEnd }: Listener<Message>,
): Thread {
  if (!node) {
    const worker = new Worker(script, { type: 'module' })
    worker.onmessage = ({ data }) => onMessage(data)
    worker.onerror = ({ message }) => onEnd(message ?? `${script} could not be loaded`)
    return worker
  }
  makeThreadsSafeToEnd()
  const file = String(script).startsWith('file:') ? new URL(script) : script
  const resourceLimits = { codeRangeSizeMb: CODE_MEGABYTES }
  return new (node('node:worker_threads').Worker)(file, { resourceLimits })
    .on('message', onMessage)
    .on('error', (error) => onEnd(error?.message ?? String(error)))
    .on('exit', (code) =>
      onEnd(code ? `it exited with code ${code}` : 'it exited, or never answered'),
    )
}

/** A thread's line to the thread that started it. */
export type Port = Omit<Thread, 'terminate'> & {
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void
}

export const parentPort = () => (node?.('node:worker_threads').parentPort ?? globalThis) as Port
