import { spawn } from 'node:child_process'
import { appendFileSync, rmSync } from 'node:fs'
import { extname } from 'node:path'
import { createInterface } from 'node:readline'
import { peakMegabytesOf } from './memory'
import { scratchFile } from './scratch'
import type { Runner } from './timing'

/** A vector, or a matrix given as its columns, such as a Dataset's `predictors`. */
export type PeerArray = Float64Array | readonly (Float64Array | { values: Float64Array })[]

/** An R or Python process on one thread that holds the functions of one file of suites/. */
export interface Peer {
  /** Sets global variables in the peer, bit for bit. */
  load(variables: Record<string, PeerArray>): Promise<void>
  /**
   * Times `name(args…)` with named arguments. The result is its value as JSON or, if the file
   * defines `name_result`, what that function makes of the value once the clock has stopped.
   */
  timed<Result = unknown>(name: string, args?: object): Runner<Result>
  /** The peak memory, in MB, of a fresh peer that loads the variables and makes one call. */
  peakMegabytes(variables: Record<string, PeerArray>, name: string, args?: object): Promise<number>
  close(): void
}

const INTERPRETERS: Record<string, string> = { '.R': 'Rscript', '.py': 'python' }
const ONE_THREAD = { OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1' }
/** Sets a reply apart from whatever the peer's libraries print. */
const REPLY = '@reply '

function connect(file: string) {
  const language = extname(file)
  const child = spawn(
    INTERPRETERS[language],
    [`examples/benchmarks/harness/serve${language}`, `examples/benchmarks/suites/${file}`],
    { env: { ...process.env, ...ONE_THREAD } },
  )
  let lastWords = ''
  const remember = (text: unknown) => {
    lastWords = `${lastWords}${text}`.slice(-500)
  }
  for (const source of [child, child.stdin]) source.on('error', remember)
  child.stderr.on('data', remember)
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()

  async function ask(request?: object) {
    if (request) child.stdin.write(`${JSON.stringify(request)}\n`)
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (!line.value.startsWith(REPLY)) continue
      const reply = JSON.parse(line.value.slice(REPLY.length))
      if (reply.error) throw new Error(`${file}: ${reply.error}`)
      return reply
    }
    throw new Error(lastWords.replace(/\s+/g, ' ').trim())
  }

  async function load(variables: Record<string, PeerArray>) {
    const path = scratchFile(`peer-${child.pid}.bin`)
    for (const [name, array] of Object.entries(variables)) {
      const isVector = array instanceof Float64Array
      const columns = isVector
        ? [array]
        : array.map((column) => (column instanceof Float64Array ? column : column.values))
      for (const { buffer, byteOffset, byteLength } of columns) {
        appendFileSync(path, new Uint8Array(buffer, byteOffset, byteLength))
      }
      const shape = isVector ? [array.length] : [columns[0].length, columns.length]
      await ask({ load: name, path, shape })
      rmSync(path)
    }
  }

  return { ask, load, pid: child.pid, close: () => void child.stdin.end() }
}

/** Starts the peer for a .R or .py file of suites/. If it cannot start, says so and gives nothing. */
export async function startPeer(file: string): Promise<Peer | undefined> {
  const { ask, load, close } = connect(file)
  try {
    await ask()
  } catch (error) {
    console.log(`The peer ${file} is left out, as it did not start: ${(error as Error).message}\n`)
    return undefined
  }
  return {
    load,
    close,
    timed:
      (name, args = {}) =>
      () =>
        ask({ call: name, args }),
    async peakMegabytes(variables, name, args = {}) {
      const fresh = connect(file)
      try {
        await fresh.ask()
        await fresh.load(variables)
        await fresh.ask({ call: name, args })
        return peakMegabytesOf(fresh.pid)
      } finally {
        fresh.close()
      }
    },
  }
}
