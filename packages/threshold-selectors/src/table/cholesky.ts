export function inner(a: ArrayLike<number>, b: ArrayLike<number>, length = a.length): number {
  let sum = 0
  for (let i = 0; i < length; i++) sum += a[i] * b[i]
  return sum
}

/**
 * The factor L of the Gram matrix V′V = LL′ of a growing list of vectors. It stands for their
 * orthonormal basis Q = VL′⁻¹, which is never formed.
 */
export class Cholesky {
  private readonly rows: number[][] = []

  /** The factor of those of `count` vectors that have more than `floor` off the earlier ones. */
  static of(count: number, product: (i: number, j: number) => number, floor: number) {
    const factor = new Cholesky()
    const kept: number[] = []
    for (let j = 0; j < count; j++) {
      const coordinates = factor.coordinates(kept.map((i) => product(i, j)))
      const remainder = product(j, j) - inner(coordinates, coordinates)
      if (!(remainder > floor)) continue
      factor.append(coordinates, remainder)
      kept.push(j)
    }
    return { factor, kept }
  }

  /** Adds a vector, given Q′v and the squared norm of what is left of it. */
  append(coordinates: readonly number[], remainder: number): void {
    this.rows.push([...coordinates, Math.sqrt(remainder)])
  }

  /** Turns V′v into Q′v in place. */
  coordinates(products: number[]): number[] {
    for (let i = 0; i < products.length; i++) {
      const row = this.rows[i]
      products[i] = (products[i] - inner(row, products, i)) / row[i]
    }
    return products
  }

  /** ‖Q′v‖², from V′v, which it overwrites. */
  energy(products: number[]): number {
    return inner(this.coordinates(products), products)
  }

  /** Turns Q′v, in place, into the coefficients on V of the projection of v. */
  coefficients(coordinates: number[]): number[] {
    for (let i = coordinates.length - 1; i >= 0; i--) {
      const row = this.rows[i]
      coordinates[i] /= row[i]
      for (let j = 0; j < i; j++) coordinates[j] -= row[j] * coordinates[i]
    }
    return coordinates
  }
}
