import { frontier, type ModelRow } from './models'

/** The model that minimises contrast + κ·pen from this κ up to the next step's. */
export interface PathStep {
  readonly kappa: number
  readonly model: string
  readonly pen: number
  readonly complexity: number
}

export interface JumpEstimate {
  /** From κ = 0 and the best fit, to the simplest model. */
  readonly path: readonly PathStep[]
  /** κ at the largest fall in complexity; 0 if the simplest model is also the best fit. */
  readonly kappa: number
  /** The size of that fall. */
  readonly size: number
  /** Whether a smaller κ has a fall of the same size. */
  readonly tied: boolean
  /** The model that it chooses, and that model's shape. */
  readonly model: string
  readonly pen: number
}

/** The κ at which a simpler model catches up with a more complex one. */
const breakpoint = (complex: ModelRow, simple: ModelRow) =>
  (simple.contrast - complex.contrast) / (complex.pen - simple.pen)

/** The lower convex hull, walked from its complex end in linear time. */
function penaltyPath(sorted: readonly ModelRow[]): PathStep[] {
  const hull: ModelRow[] = []
  for (const row of frontier(sorted).reverse()) {
    while (hull.length > 1) {
      const from = hull[hull.length - 2]
      if (breakpoint(from, row) > breakpoint(from, hull[hull.length - 1])) break
      hull.pop()
    }
    hull.push(row)
  }
  return hull.map((row, index) => ({
    kappa: index === 0 ? 0 : breakpoint(hull[index - 1], row),
    model: row.model,
    pen: row.pen,
    complexity: row.complexity,
  }))
}

/** Birgé and Massart's dimension jump, on the best model of each shape. */
export function estimateJump(sorted: readonly ModelRow[], factor: number): JumpEstimate {
  const path = penaltyPath(sorted)
  let largest = { kappa: 0, size: 0, tied: false }
  for (let step = 1; step < path.length; step++) {
    const size = path[step - 1].complexity - path[step].complexity
    if (size < largest.size) continue
    largest = { kappa: path[step].kappa, size, tied: size === largest.size }
  }
  const reached = path.filter(({ kappa }) => kappa <= factor * largest.kappa)
  const { model, pen } = reached[reached.length - 1]
  return { path, ...largest, model, pen }
}
