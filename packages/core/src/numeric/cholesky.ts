/** a′b over the first `length` entries. */
export function inner(a: ArrayLike<number>, b: ArrayLike<number>, length = a.length): number {
  let total = 0
  for (let i = 0; i < length; i++) total += a[i] * b[i]
  return total
}

const rowStart = (row: number) => (row * (row + 1)) / 2

/**
 * A = LL′ for a small Gram matrix that grows a column at a time. A column may be skipped, and
 * solutions are then zero there. It is light enough for inner loops, where ml-matrix's is not.
 */
export class Cholesky {
  size = 0
  /** The rows of L, end to end, with the reciprocals of its diagonal; 0 marks a skipped column. */
  private readonly factor: number[] = []

  /** Adds a column a, given L⁻¹a and the squared norm that is left of it. A remainder of 0 skips it. */
  append(coordinates: readonly number[], remainder: number): void {
    for (let j = 0; j < this.size; j++) this.factor.push(coordinates[j])
    this.factor.push(remainder > 0 ? 1 / Math.sqrt(remainder) : 0)
    this.size++
  }

  /** Overwrites b with L⁻¹b. It may be shorter than A, and is zero before `first`. */
  forward(b: number[], first = 0): number[] {
    const { factor } = this
    for (let i = first; i < b.length; i++) {
      const start = rowStart(i)
      let value = b[i]
      for (let j = first; j < i; j++) value -= factor[start + j] * b[j]
      b[i] = value * factor[start + i]
    }
    return b
  }

  /** Overwrites b with L′⁻¹b. */
  backward(b: number[]): number[] {
    const { factor } = this
    for (let i = b.length - 1; i >= 0; i--) {
      const start = rowStart(i)
      b[i] *= factor[start + i]
      for (let j = 0; j < i; j++) b[j] -= factor[start + j] * b[i]
    }
    return b
  }

  /** Overwrites b with A⁻¹b. */
  solve(b: number[]): number[] {
    return this.backward(this.forward(b))
  }

  /** b′A⁻¹b. Overwrites b. */
  energy(b: number[]): number {
    return inner(this.forward(b), b)
  }

  /** One column of L. */
  column(position: number): number[] {
    return Array.from({ length: this.size }, (_, i) => {
      const entry = i < position ? 0 : this.factor[rowStart(i) + position]
      return i === position && entry !== 0 ? 1 / entry : entry
    })
  }

  /** One column of L⁻¹. */
  inverseColumn(position: number): number[] {
    const unit = new Array<number>(this.size).fill(0)
    unit[position] = 1
    return this.forward(unit, position)
  }

  /** The diagonal of A⁻¹. */
  inverseDiagonal(): number[] {
    const diagonal: number[] = []
    for (let position = 0; position < this.size; position++) {
      const column = this.inverseColumn(position)
      diagonal.push(inner(column, column))
    }
    return diagonal
  }

  isSkipped(position: number): boolean {
    return this.factor[rowStart(position) + position] === 0
  }
}
