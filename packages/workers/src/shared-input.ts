import { contentHash, mapTypedArrays, trimViews } from '@vs/core/remote'

/** Browsers share memory only on cross-origin isolated pages. */
export const CAN_SHARE_MEMORY = typeof SharedArrayBuffer === 'function'

const ALIGNMENT = Float64Array.BYTES_PER_ELEMENT

/** An input as threads get it. */
export interface SharedInput {
  readonly hash: string
  readonly value: object
}

function oncePerInput<Value>(compute: (input: object) => Value): (input: object) => Value {
  const known = new WeakMap<object, Value>()
  return (input) => {
    if (!known.has(input)) known.set(input, compute(input))
    return known.get(input) as Value
  }
}

const alignedBytes = ({ byteLength }: ArrayBufferView) =>
  Math.ceil(byteLength / ALIGNMENT) * ALIGNMENT

function countBytes(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0
  if (ArrayBuffer.isView(value)) return alignedBytes(value)
  return Object.values(value).reduce((sum: number, part) => sum + countBytes(part), 0)
}

/** The size of an input's typed arrays. */
export const bytesOf = oncePerInput(countBytes)

/** One copy of the typed arrays, which any number of threads then read in place. */
function copyToSharedMemory(input: object): unknown {
  const memory = new SharedArrayBuffer(bytesOf(input))
  let used = 0
  return mapTypedArrays(input, (array) => {
    const Kind = array.constructor as Float64ArrayConstructor
    const copy = new Kind(memory, used, array.length)
    copy.set(array)
    used += alignedBytes(array)
    return copy
  })
}

export const shareInput = oncePerInput(
  async (input): Promise<SharedInput> => ({
    hash: await contentHash(input),
    value: (CAN_SHARE_MEMORY ? copyToSharedMemory(input) : trimViews(input)) as object,
  }),
)
