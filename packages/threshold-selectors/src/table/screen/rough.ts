import {
  axpy,
  FIXED_RUN,
  type FixedVector,
  fixedMultiply,
  fixedProduct,
  fixedVector,
  type Matrix,
  toFixed,
  type Workspace,
} from '@vs/kernels'

/** A longer table is screened a panel of rows at a time, which spares memory and stays in the cache. */
const LONGEST_WHOLE = 2 ** 15

export const panelLength = (rowCount: number) => (rowCount > LONGEST_WHOLE ? FIXED_RUN : rowCount)

/** A function of the rows in fixed point. Given where a panel starts, it returns its values there. */
export type Rough = (start: number) => FixedVector

/** Holds one panel at a time in `values`. */
export function rough(
  values: FixedVector,
  write: (out: FixedVector, start: number) => void,
): Rough {
  let held = -1
  return (start) => {
    if (start !== held) write(values, start)
    held = start
    return values
  }
}

/** Arithmetic on Rough functions. What it makes lasts until the end of the Workspace's current scope. */
export class RoughAlgebra {
  readonly panel: number

  constructor(
    private readonly space: Workspace,
    private readonly rowCount: number,
  ) {
    this.panel = panelLength(rowCount)
  }

  copy(values: Float64Array): Rough {
    const { space, panel, rowCount } = this
    const all = fixedVector(space, panel * Math.ceil(rowCount / panel))
    for (let row = 0; row < rowCount; row++) all[row] = toFixed(values[row])
    return (start) => (panel < rowCount ? (all.subarray(start, start + panel) as FixedVector) : all)
  }

  /** Each of `firsts` times each of `seconds`. */
  products(firsts: readonly Rough[], seconds: readonly Rough[]): Rough[] {
    const { space, panel } = this
    const products = []
    for (const first of firsts) {
      for (const second of seconds) {
        const write = (out: FixedVector, start: number) =>
          fixedMultiply(space, first(start), second(start), out)
        products.push(rough(fixedVector(space, panel), write))
      }
    }
    return products
  }

  /** A′B, on about one row in `thinning`, and the number of rows that went into it. */
  cross(a: readonly Rough[], b: readonly Rough[], thinning = 1): { sums: Matrix; rows: number } {
    const { space, panel, rowCount } = this
    const crossAt = (start: number) => {
      const valuesOf = (each: Rough) => each(start)
      return fixedProduct(space, a.map(valuesOf), b.map(valuesOf), thinning)
    }
    let { sums, rows } = crossAt(0)
    for (let start = panel * thinning; start < rowCount; start += panel * thinning) {
      space.scoped(() => axpy(space, 1, crossAt(start).sums.values, sums.values))
      rows += Math.min(panel, rowCount - start)
    }
    return { sums, rows }
  }
}
