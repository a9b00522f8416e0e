/** One row of a table of models, with capushe's column names. */
export interface ModelRow {
  readonly model: string
  /** s, the penalty up to a constant, such as D/n. */
  readonly pen: number
  /** D */
  readonly complexity: number
  /** The lack of fit, such as minus the mean log-likelihood. Lower is better. */
  readonly contrast: number
}

/** The optimal penalty is twice the minimal one. */
export const OPTIMAL_FACTOR = 2

/** Fewer distinct shapes than this cannot show a slope. */
export const FEWEST_SHAPES = 10

/** Settles exact ties, so that the input's order never does: "m9" comes before "m10". */
export function compareNames(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b)
}

/** The best model of each shape, simplest first. */
export function bestOfEachShape(models: readonly ModelRow[]): ModelRow[] {
  return [...models]
    .sort((a, b) => a.pen - b.pen || a.contrast - b.contrast || compareNames(a.model, b.model))
    .filter((row, index, sorted) => index === 0 || row.pen !== sorted[index - 1].pen)
}

/** Of models sorted by shape, those that fit better than every simpler one. */
export function frontier(sorted: readonly ModelRow[]): ModelRow[] {
  const records: ModelRow[] = []
  for (const row of sorted) {
    if (row.contrast < (records.at(-1)?.contrast ?? Infinity)) records.push(row)
  }
  return records
}

/** The first minimiser of contrast + constant·pen. */
export function minimiser(sorted: readonly ModelRow[], constant: number): ModelRow {
  let best = sorted[0]
  let least = Infinity
  for (const row of sorted) {
    const score = row.contrast + constant * row.pen
    if (score >= least) continue
    best = row
    least = score
  }
  return best
}

/** At most `most` evenly spaced items, the first and last among them. */
export function thin<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items
  const step = (items.length - 1) / (most - 1)
  return Array.from({ length: most }, (_, index) => items[Math.round(index * step)])
}
