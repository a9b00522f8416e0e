import type { Basis, Catalog, Column, Encoding, Source, Variable } from '@vs/core'
import { allocateColumns } from '@vs/core/columns'
import { levels } from '../bases/levels'
import { linear } from '../bases/simple'
import { learnImputations } from '../prepare/imputation'
import type { Prepared } from '../prepare/prepare'
import { summarise } from '../prepare/summary'

/** A model of more columns spreads its effect thinly, and a column's mean fills its gaps well enough. */
const MOST_SOURCES_WITH_DONORS = 200

/** A Variable, with its terms on the training rows. */
export interface Expansion {
  readonly variable: Variable
  readonly names: readonly string[]
  write(term: number, out: Float64Array): void
}

/** The line of a numeric column, or the indicators of a text one. */
export const plainBasis = (column: Column): Basis => (column.levels ? levels() : linear())

/** Learns a Basis on some prepared columns. */
export function expand(
  basis: Basis,
  columns: readonly Column[],
  weights?: Float64Array,
): Expansion {
  const state = basis.learn(columns, weights) ?? null
  const sources = columns.map(({ name }) => name)
  return {
    variable: { sources, basis: basis.spec, state },
    names: basis.names(state, sources),
    write: (term, out) => basis.write(state, columns, term, out),
  }
}

/** Every term of the Expansions, written out. */
export function writeTerms(expansions: readonly Expansion[], rowCount: number): Float64Array[] {
  const terms = expansions.flatMap(({ names, write }) => names.map((_, term) => ({ write, term })))
  return allocateColumns(terms.length, rowCount).map((out, j) => {
    terms[j].write(terms[j].term, out)
    return out
  })
}

/** The Sources' rules for a missing cell, learnt again so that they need no column outside the model. */
function withOwnDonors(sources: readonly Source[], columns: ReadonlyMap<string, Column>): Source[] {
  const numeric = sources.flatMap(({ name, imputation, range: [least, most] = [0, 0] }) => {
    const column = columns.get(name)
    if (!column || !imputation) return []
    const { values, imputed = [] } = column
    const seen = imputed.length > 0 ? values.slice() : values
    for (const row of imputed) seen[row] = Number.NaN
    const known = {
      missing: imputed.length,
      least,
      most,
      mean: imputation.centre,
      deviation: imputation.deviation,
    }
    return [
      {
        column: { name, values: seen },
        summary: imputation.donors.length > 0 ? summarise(seen) : known,
      },
    ]
  })
  const imputations = learnImputations(
    numeric,
    numeric.length > MOST_SOURCES_WITH_DONORS ? [] : numeric,
  )
  return sources.map((source) => {
    const imputation = imputations.get(source.name)
    return imputation ? { ...source, imputation } : source
  })
}

/** What a Model with these Variables must save in order to read new rows. */
export function encodingOf(
  { data, sources, input }: Pick<Prepared, 'data' | 'sources' | 'input'>,
  variables: readonly Variable[],
): Encoding {
  const used = new Set(variables.flatMap((variable) => variable.sources))
  const dense = sources.filter(({ name }) => used.has(name))
  const sparse = data.sparse?.names.filter((name) => used.has(name)) ?? []
  return {
    sources: [
      ...withOwnDonors(dense, new Map(data.predictors.map((column) => [column.name, column]))),
      ...sparse.map((name) => ({ name, isSparse: true })),
    ],
    variables,
    width: input.predictorNames.length,
  }
}

/** Builds the Basis of each Variable, once for each Spec. */
export function basesOf({ variables }: Encoding, catalog: Catalog): Basis[] {
  const built = new Map<string, Basis>()
  return variables.map(({ basis: spec }) => {
    const key = JSON.stringify(spec)
    const basis = built.get(key) ?? catalog.basis(spec.name, spec.options)
    built.set(key, basis)
    return basis
  })
}

export function termNames(encoding: Encoding, catalog: Catalog): string[] {
  const bases = basesOf(encoding, catalog)
  return encoding.variables.flatMap(({ state, sources }, v) => bases[v].names(state, sources))
}
