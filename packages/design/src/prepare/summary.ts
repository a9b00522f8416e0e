/** A numeric column at a glance. Missing cells are counted and otherwise ignored. */
export interface Summary {
  readonly missing: number
  readonly least: number
  readonly most: number
  readonly mean: number
  readonly deviation: number
}

export function summarise(values: Float64Array): Summary {
  let least = Infinity
  let most = -Infinity
  let missing = 0
  for (let row = 0; row < values.length; row++) {
    const value = values[row]
    if (value < least) least = value
    if (value > most) most = value
    if (Number.isNaN(value)) missing++
  }
  // In units of the range, so that no offset cancels and no extreme unit overflows when squared.
  const unit = most > least ? 1 / (most - least) : 0
  let total = 0
  let squares = 0
  for (let row = 0; row < values.length; row++) {
    const value = (values[row] - least) * unit
    if (Number.isNaN(value)) continue
    total += value
    squares += value * value
  }
  const count = values.length - missing
  const share = total / count
  const deviation = (most - least) * Math.sqrt(Math.max(0, squares / count - share ** 2))
  return { missing, least, most, mean: least + share * (most - least), deviation }
}

/** The values that are not missing, in order. */
export const sortedValues = (values: Float64Array, { missing }: Pick<Summary, 'missing'>) =>
  values.toSorted().subarray(0, values.length - missing)

export const distinctOf = (sorted: Float64Array) =>
  sorted.filter((value, i) => value !== sorted[i - 1])

export function rowsWhere(
  values: ArrayLike<number>,
  holds: (value: number, row: number) => boolean,
): Int32Array {
  // Pages that are never written cost nothing.
  const rows = new Int32Array(values.length)
  let count = 0
  for (let row = 0; row < values.length; row++) if (holds(values[row], row)) rows[count++] = row
  return rows.slice(0, count)
}

export function allRows(count: number): Int32Array {
  const rows = new Int32Array(count)
  for (let row = 0; row < count; row++) rows[row] = row
  return rows
}
