import {
  type CoefficientsInput,
  type IndexInput,
  type MultiIndex,
  toCoefficients,
  toMultiIndex,
} from './multi-index'

/** A function on the unit cube. Variable j is `point[j - 1]`. */
export type CubeFunction = (point: ArrayLike<number>) => number

/** φ_k is a cosine when the first non-zero entry of k is positive, and otherwise a sine. */
export const isCosine = ({ frequencies }: MultiIndex) => frequencies[0] > 0

/** φ_k: 1, √2 cos(2π k·t) or √2 sin(2π k·t). Together they are orthonormal on the unit cube. */
export function basisFunction(input: IndexInput): CubeFunction {
  const index = toMultiIndex(input)
  const { variables, frequencies } = index
  if (variables.length === 0) return () => 1
  const wave = isCosine(index) ? Math.cos : Math.sin
  return (point) => {
    const turns = variables.reduce((sum, j, i) => sum + frequencies[i] * point[j - 1], 0)
    return Math.SQRT2 * wave(2 * Math.PI * turns)
  }
}

/** f = Σ θ_k φ_k */
export function synthesize(signal: CoefficientsInput): CubeFunction {
  const terms = toCoefficients(signal).map(
    ({ index, value }) => [value, basisFunction(index)] as const,
  )
  return (point) => terms.reduce((sum, [value, wave]) => sum + value * wave(point), 0)
}
