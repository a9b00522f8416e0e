import {
  axpy,
  correlateColumns,
  crossProduct,
  dot,
  type Matrix,
  multiply,
  paddedLength,
  rescale,
  Sketch,
  subtractProduct,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import { type Design, FLAT, type Scanner, type Subset, type Weighting } from './design'

/** Centres and weights a column in place, and returns its mean. */
export function centreAndWeight(space: Workspace, column: Vector, weighting: Weighting): number {
  const { weights, rootWeights, totalWeight, isCentred } = weighting
  const mean = isCentred ? dot(space, column, weights) / totalWeight : 0
  rescale(space, column, mean, 1)
  multiply(space, column, rootWeights, column)
  if (dot(space, column, column) <= totalWeight * (FLAT * mean) ** 2) column.fill(0)
  return mean
}

/** Gershgorin's bound from Z′Z, which it asks for row by row, with or without the centring: the latter is exact for levels. */
export function boundNorm(
  first: number,
  end: number,
  product: (i: number, j: number) => number,
  centring: (i: number, j: number) => number,
): number {
  let centred = 0
  let uncentred = 0
  for (let i = first; i < end; i++) {
    let centredSum = 0
    let uncentredSum = 0
    for (let j = first; j < end; j++) {
      const entry = product(i, j)
      centredSum += Math.abs(entry)
      uncentredSum += Math.abs(entry + centring(i, j))
    }
    centred = Math.max(centred, centredSum)
    uncentred = Math.max(uncentred, uncentredSum)
  }
  return Math.sqrt(Math.min(centred, uncentred))
}

/** A block's products are taken so many columns at a time. */
const PANEL = 16

class DenseSubset implements Subset {
  private readonly z: Matrix
  private readonly panel: Matrix
  private readonly means: Float64Array

  constructor(
    private readonly space: Workspace,
    private readonly design: Design,
    slots: number,
    private readonly weighting: Weighting,
  ) {
    this.z = space.matrix(design.rows, slots)
    this.panel = space.matrix(slots, PANEL)
    this.means = new Float64Array(slots)
  }

  load(slot: number, column: number): number {
    this.design.read(this.space, column, this.z.column(slot), 0)
    this.means[slot] = centreAndWeight(this.space, this.z.column(slot), this.weighting)
    return this.means[slot]
  }

  norm(first: number, end: number): number {
    const { space, z, panel, means, weighting } = this
    if (end === first + 1) return Math.sqrt(dot(space, z.column(first), z.column(first)))
    let [top, bottom] = [first, first]
    const product = (i: number, j: number) => {
      if (i >= bottom) {
        ;[top, bottom] = [i, Math.min(end, i + panel.columns)]
        crossProduct(space, z.slice(first, end), z.slice(top, bottom), panel)
      }
      return panel.values[(i - top) * panel.stride + j - first]
    }
    return boundNorm(first, end, product, (i, j) => weighting.totalWeight * means[i] * means[j])
  }

  gram(first: number, end: number, out: Matrix): void {
    const { space, z } = this
    if (end === first + 1) correlateColumns(space, z, end, z.column(first), out.column(first))
    else crossProduct(space, z.slice(0, end), z.slice(first, end), out.slice(first, end))
  }

  correlate(size: number, r: Matrix, out: Matrix): void {
    if (r.columns === 1) correlateColumns(this.space, this.z, size, r.column(0), out.column(0))
    else crossProduct(this.space, this.z.slice(0, size), r, out)
  }

  subtract(size: number, b: Vector, r: Vector): void {
    subtractProduct(this.space, this.z, size, b, r)
  }

  move(slot: number, change: number, r: Vector): number {
    axpy(this.space, -change, this.z.column(slot), r)
    return 0
  }

  dot(slot: number, r: Vector): number {
    return dot(this.space, this.z.column(slot), r)
  }
}

/** Bounds come from a copy of the columns in 16 bits, a quarter of their size. */
function denseScanner(space: Workspace, design: Design, responses: number): Scanner {
  const { rows, columns } = design
  const column = space.vector(rows)
  const sketch = new Sketch(space, rows, columns)
  const residualSketch = new Sketch(space, rows, responses)
  const lengths = new Float64Array(columns)
  for (let j = 0; j < columns; j++) {
    design.read(space, j, column, 0)
    lengths[j] = sketch.set(j, column)
  }
  let residuals: Matrix
  let residualLength = 0
  return {
    lengths,
    watch(given, length) {
      residuals = given
      residualLength = length
      for (let m = 0; m < responses; m++) residualSketch.set(m, given.column(m), length)
    },
    bound: (list, count, out) =>
      sketch.boundProducts(list, count, residualSketch, residualLength, out),
    correlate(j, out) {
      design.read(space, j, column, 0)
      for (let m = 0; m < responses; m++) out[m] = dot(space, column, residuals.column(m))
    },
  }
}

/** A Design whose columns are read from wherever they are. Only those in a Subset are copied. */
export function denseDesign(rows: number, columns: number, read: Design['read']): Design {
  const design: Design = {
    rows,
    columns,
    entries: rows * columns,
    read,
    subset: (space, slots, weighting) => new DenseSubset(space, design, slots, weighting),
    subsetCapacity: (slots) => paddedLength(rows) * slots + paddedLength(slots) * PANEL,
    scanner: (space, responses) => denseScanner(space, design, responses),
    scannerCapacity: (responses) => paddedLength(rows) + Sketch.capacity(rows, columns + responses),
  }
  return design
}
