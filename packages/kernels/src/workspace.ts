import { InputError } from '@vs/core'
import { binary } from './binary.generated'
import { guardOptimiser } from './engine'
import { type Indices, Matrix, paddedLength, type Vector } from './matrix'

const PAGE_BYTES = 65_536

/** The most numbers that one Workspace holds: WebAssembly addresses 4 GiB. */
export const MAX_CAPACITY = (2 ** 32 - 2 * PAGE_BYTES) / 8

function compile(): WebAssembly.Module {
  guardOptimiser()
  const text = atob(binary)
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  return new WebAssembly.Module(bytes)
}

/** Without a maximum, a memory takes all the address space that it could grow into. */
function reserve(pages: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages })
  } catch (cause) {
    const megabytes = Math.ceil((pages * PAGE_BYTES) / 1e6)
    throw new InputError(
      `Cannot reserve ${megabytes} MB of memory. If address space is limited (ulimit -v), raise the limit or use fewer threads; ` +
        'a program of your own must also be started as "node --disable-wasm-trap-handler", or each reservation counts as 10 GB.',
      { cause },
    )
  }
}

let compiled: WebAssembly.Module | undefined

/**
 * One memory and the kernels that work in it. It never grows, since growing would detach its
 * views. Pages that are never touched cost nothing, so a generous capacity is cheap.
 */
export class Workspace {
  /** The raw kernels. Call them through this package's typed functions. */
  readonly exports: unknown
  private readonly buffer: ArrayBuffer
  private top = 0
  private touched = 0

  /** @param capacity How many numbers it must hold, counting each column's padding. */
  constructor(readonly capacity: number) {
    if (!(capacity <= MAX_CAPACITY)) {
      throw new RangeError(`A Workspace holds at most ${MAX_CAPACITY} numbers, not ${capacity}.`)
    }
    compiled ??= compile()
    const memory = reserve(Math.ceil((capacity * 8) / PAGE_BYTES) + 1)
    this.exports = new WebAssembly.Instance(compiled, { env: { memory } }).exports
    this.buffer = memory.buffer
  }

  /** Zeros, followed by one more if the length is odd, so that kernels can work in pairs. */
  vector(length: number): Vector {
    const start = this.top
    this.top += 8 * paddedLength(length)
    if (this.top > this.buffer.byteLength) {
      throw new RangeError(`The Workspace's ${this.buffer.byteLength} bytes are used up.`)
    }
    if (start < this.touched) {
      new Float64Array(this.buffer, start, (Math.min(this.top, this.touched) - start) / 8).fill(0)
    }
    this.touched = Math.max(this.touched, this.top)
    return new Float64Array(this.buffer, start, length) as Vector
  }

  copy(values: ArrayLike<number>): Vector {
    const vector = this.vector(values.length)
    vector.set(values)
    return vector
  }

  indices(length: number): Indices {
    const { byteOffset } = this.vector(Math.ceil(length / 2))
    return new Int32Array(this.buffer, byteOffset, length) as Indices
  }

  /** Zeros, column-major. */
  matrix(rows: number, columns: number): Matrix {
    return new Matrix(this.vector(paddedLength(rows) * columns), rows, columns)
  }

  /** Takes back all that was allocated. */
  clear(): void {
    this.top = 0
  }

  /** Runs synchronous work, then takes back all that it allocated. */
  scoped<Result>(work: () => Result): Result {
    const top = this.top
    try {
      return work()
    } finally {
      this.top = top
    }
  }
}
