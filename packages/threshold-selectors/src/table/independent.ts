import { Cholesky } from '@vs/core/numeric'

/** Those of `count` vectors that have more than `floor` off the earlier ones, and their Gram factor. */
export function factorIndependent(
  count: number,
  product: (i: number, j: number) => number,
  floor: number,
) {
  const factor = new Cholesky()
  const kept: number[] = []
  for (let j = 0; j < count; j++) {
    const coordinates = kept.map((i) => product(i, j))
    const remainder = product(j, j) - factor.energy(coordinates)
    if (!(remainder > floor)) continue
    factor.append(coordinates, remainder)
    kept.push(j)
  }
  return { factor, kept }
}
