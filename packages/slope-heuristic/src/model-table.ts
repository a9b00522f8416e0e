import { type Column, checkNumber, InputError, type Table, type Warning } from '@vs/core'
import { findColumn } from '@vs/core/columns'
import { listNames } from '@vs/core/text'
import type { ModelRow } from './models'

function column(table: Table, name: keyof ModelRow): Column {
  const found = findColumn(table, name)
  if (found) return found
  const present = listNames(table.columns.map((each) => each.name))
  throw new InputError(
    `The table has no column "${name}". It needs model, pen, complexity and contrast, and has ${present}.`,
  )
}

function numbers(table: Table, name: keyof ModelRow): Float64Array {
  const { values, levels } = column(table, name)
  if (!levels) return values
  const word = levels.find((level) => Number.isNaN(Number(level))) ?? levels[0]
  const row = values.indexOf(levels.indexOf(word)) + 1
  throw new InputError(`Column "${name}" must hold numbers, but row ${row} holds "${word}".`)
}

/** The complete rows of a table with the columns model, pen, complexity and contrast. */
export function readModels(table: Table): { models: ModelRow[]; warnings: Warning[] } {
  if (table.rowCount === 0) throw new InputError('The table holds no model.')
  const names = column(table, 'model')
  const pens = numbers(table, 'pen')
  const complexities = numbers(table, 'complexity')
  const contrasts = numbers(table, 'contrast')
  const models: ModelRow[] = []
  const incomplete: number[] = []
  for (let row = 0; row < table.rowCount; row++) {
    const code = names.values[row]
    const [pen, complexity, contrast] = [pens[row], complexities[row], contrasts[row]]
    if (complexity < 0) checkNumber(`The complexity in row ${row + 1}`, complexity, { min: 0 })
    if (Number.isNaN(code + pen + complexity + contrast)) incomplete.push(row + 1)
    else models.push({ model: names.levels?.[code] ?? String(code), pen, complexity, contrast })
  }
  if (models.length === 0) throw new InputError('Every row of the table has a missing cell.')
  const message = `Left out ${incomplete.length} of ${table.rowCount} rows for missing cells: ${listNames(incomplete)}.`
  const leftOut = incomplete.length > 0 ? [{ code: 'rows-left-out', message }] : []
  return { models, warnings: [...table.warnings, ...leftOut] }
}
