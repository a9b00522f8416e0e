import { paddedLength } from './matrix'
import { Workspace } from './workspace'

interface Kernels {
  exponentiate(x: number, zeros: number, rows: number): void
  logOnePlusSmall(scale: number, x: number, out: number, rows: number): void
}

/** These take any array, and pass it through a Workspace in pieces that stay in the cache. */
const PIECE = 1024

function createStage() {
  const space = new Workspace(3 * PIECE)
  const [input, output, zeros] = [0, 1, 2].map(() => space.vector(PIECE))
  return { kernels: space.exports as Kernels, input, output, zeros }
}

let stage: ReturnType<typeof createStage> | undefined

/** out = exp(x) to 14 digits: 0 below −200, and no higher than at 700. They may be one array. */
export function expEach(x: Float64Array, out: Float64Array): Float64Array {
  stage ??= createStage()
  const { kernels, input, zeros } = stage
  for (let start = 0; start < x.length; start += PIECE) {
    const count = Math.min(PIECE, x.length - start)
    input.set(x.subarray(start, start + count))
    kernels.exponentiate(input.byteOffset, zeros.byteOffset, paddedLength(count))
    out.set(input.subarray(0, count), start)
  }
  return out
}

/** out = log(1 + scale·x) to 13 digits, however small x is. They may be one array. */
export function log1pEach(scale: number, x: Float64Array, out: Float64Array): Float64Array {
  stage ??= createStage()
  const { kernels, input, output } = stage
  for (let start = 0; start < x.length; start += PIECE) {
    const count = Math.min(PIECE, x.length - start)
    input.set(x.subarray(start, start + count))
    kernels.logOnePlusSmall(scale, input.byteOffset, output.byteOffset, paddedLength(count))
    out.set(output.subarray(0, count), start)
  }
  return out
}
