import {
  type Catalog,
  type Column,
  type Encoding,
  InputError,
  type NewRows,
  type Table,
  type Warning,
} from '@vs/core'
import { countOf } from '@vs/core/text'
import { impute } from '../prepare/impute'
import { basesOf, writeTerms } from './encoding'
import { columnFinder, matchSource } from './match'
import { Remarks } from './remarks'

/** Columns without names are matched by position, so one more or less would shift them all. */
function checkWidth({ width }: Encoding, { isPositional, columns }: Table): void {
  if (!isPositional || width === undefined || columns.length === width) return
  throw new InputError(
    `The new rows have ${countOf(columns.length, 'column')}, and the model was fitted on ${width}.`,
  )
}

/** Builds an Encoding's terms for new rows, as they were built for the training rows. */
export function encodeRows(
  encoding: Encoding,
  table: Table,
  catalog: Catalog,
  remarks = new Remarks(),
): NewRows & { readonly warnings: readonly Warning[]; readonly outside: readonly number[] } {
  checkWidth(encoding, table)
  const { rowCount, sparse } = table
  const find = columnFinder(table)
  const sourceOf = new Map(encoding.sources.map((source) => [source.name, source]))
  const eager = encoding.sources.filter(({ isSparse }) => !(isSparse && sparse))
  const rules = eager.map((source) =>
    source.isSparse ? { ...source, imputation: { centre: 0, donors: [], deviation: 0 } } : source,
  )
  const matched = impute(
    eager.map((source) => matchSource(source, find(source.name), table, remarks)),
    rules,
  )
  const dense = new Map(matched.map((column) => [column.name, column]))
  const columnOf = (name: string): Column =>
    dense.get(name) ?? matchSource(sourceOf.get(name) ?? { name }, find(name), table, new Remarks())

  const bases = basesOf(encoding, catalog)
  const expansions = encoding.variables.map((variable, v) => ({
    variable,
    names: bases[v].names(variable.state, variable.sources),
    write: (term: number, out: Float64Array) =>
      bases[v].write(variable.state, variable.sources.map(columnOf), term, out),
  }))

  function addSparse(name: string, coefficient: number, out: Float64Array): boolean {
    const j = dense.has(name) ? undefined : find(name)
    if (!sparse || typeof j !== 'number') return false
    for (let entry = sparse.starts[j]; entry < sparse.starts[j + 1]; entry++) {
      out[sparse.rows[entry]] += coefficient * sparse.values[entry]
    }
    return true
  }

  function combine(coefficients: readonly number[]): Float64Array {
    const [out, values] = [new Float64Array(rowCount), new Float64Array(rowCount)]
    let first = 0
    for (const [v, { variable, names, write }] of expansions.entries()) {
      const own = coefficients.slice(first, first + names.length)
      first += names.length
      if (variable.basis.name === 'linear' && addSparse(variable.sources[0], own[0], out)) continue
      if (bases[v].combine) {
        bases[v].combine(variable.state, variable.sources.map(columnOf), own, out)
        continue
      }
      for (const [term, coefficient] of own.entries()) {
        write(term, values)
        for (let row = 0; row < rowCount; row++) out[row] += coefficient * values[row]
      }
    }
    return out
  }

  let terms: Float64Array[] | undefined
  return {
    rowCount,
    table,
    combine,
    get columns() {
      return encoding.sources.map(({ name }) => columnOf(name))
    },
    get terms() {
      terms ??= writeTerms(expansions, rowCount)
      return terms
    },
    outside: remarks.endPart(rowCount),
    warnings: remarks.warnings,
  }
}
