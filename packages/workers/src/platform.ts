/** Node's own modules, reached in a way that leaves nothing for a browser's bundler to resolve. */
const node = typeof process === 'undefined' ? undefined : process.getBuiltinModule

/** The cores that this program may use. */
export function countCores(): number {
  return node?.('node:os').availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1
}

/** workerpool takes a script as text, which in Node has to be a path. */
export function locateScript(script: string | URL): string {
  const text = String(script)
  return node && text.startsWith('file:') ? node('node:url').fileURLToPath(text) : text
}
