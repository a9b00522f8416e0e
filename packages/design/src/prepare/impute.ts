import type { Column, Source } from '@vs/core'
import { clamp, range } from '@vs/core/numeric'
import { rowsWhere } from './summary'

/** Rounds in which donors that are missing too are filled in their turn. */
const SWEEPS = 8

/** The columns with their missing numbers filled in and marked, where their Source says how. */
export function impute(columns: readonly Column[], sources: readonly Source[]): Column[] {
  const filled = columns.map((column, j) => {
    const { imputation } = sources[j]
    if (!imputation || !column.values.includes(Number.NaN)) return column
    const values = column.values.map((value) => (Number.isNaN(value) ? imputation.centre : value))
    return { ...column, values, imputed: rowsWhere(column.values, Number.isNaN) }
  })
  const places = new Map(sources.map(({ name }, j) => [name, j]))
  const update = (j: number) => {
    const {
      imputation: { centre = 0, donors = [] } = {},
      range: [least, most] = [-Infinity, Infinity],
    } = sources[j]
    const cells = Array.from(filled[j].imputed ?? [], () => centre)
    for (const { name, slope } of donors) {
      const k = places.get(name) as number
      const origin = sources[k].imputation?.centre ?? 0
      filled[j].imputed?.forEach((row, i) => {
        cells[i] += slope * (filled[k].values[row] - origin)
      })
    }
    return cells.map((cell) => clamp(cell, least, most))
  }
  const moving = range(columns.length).filter(
    (j) => filled[j] !== columns[j] && sources[j].imputation?.donors.length,
  )
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    // All at once, so that the columns' order does not matter.
    const updates = moving.map(update)
    for (const [place, j] of moving.entries()) {
      filled[j].imputed?.forEach((row, i) => {
        filled[j].values[row] = updates[place][i]
      })
    }
  }
  return filled
}
