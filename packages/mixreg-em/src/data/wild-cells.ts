import type { Column } from '@vs/core'

/** A column's bulk is its values within this many standard deviations of the mean. */
const BULK = 4
/** A cell is wild this many of the bulk's standard deviations away. */
const WILD = 20
/** If more rows than this share hold one, the predictors are just heavy-tailed. */
const MOST_WILD_SHARE = 0.05

/** A predictor's cell so far out that it alone would set that predictor's slope. */
export interface WildCell {
  readonly name: string
  readonly value: number
  /** In standard deviations of the rest of its column. */
  readonly distance: number
}

function momentsWithin(values: Float64Array, centre: number, reach: number) {
  let [count, total, squares, farthest] = [0, 0, 0, 0]
  for (let row = 0; row < values.length; row++) {
    const offset = values[row] - centre
    if (Math.abs(offset) > reach) continue
    count++
    total += offset
    squares += offset * offset
    farthest = Math.max(farthest, Math.abs(offset))
  }
  const spread = Math.sqrt(Math.max(squares / count - (total / count) ** 2, 0))
  return { mean: centre + total / count, spread, farthest }
}

/** The wildest cell of each row that has one. */
export function findWildCells(predictors: readonly Column[]): Map<number, WildCell> {
  const cells = new Map<number, WildCell>()
  for (const { name, values, levels } of predictors) {
    if (levels) continue
    const all = momentsWithin(values, values[0], Infinity)
    const reach = BULK * all.spread
    if (all.farthest + Math.abs(all.mean - values[0]) < reach) continue
    // Measured from one of its own values, so that the bulk's spread does not cancel away.
    const inside = values.find((value) => Math.abs(value - all.mean) < reach) ?? all.mean
    const bulk = momentsWithin(values, inside, reach)
    for (let row = 0; row < values.length && bulk.spread > 0; row++) {
      const distance = Math.abs(values[row] - bulk.mean) / bulk.spread
      if (distance > WILD && distance > (cells.get(row)?.distance ?? 0)) {
        cells.set(row, { name, value: values[row], distance })
      }
    }
  }
  return cells.size <= Math.max(1, MOST_WILD_SHARE * (predictors[0]?.values.length ?? 0))
    ? cells
    : new Map()
}
