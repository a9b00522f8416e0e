import type { Basis } from '../contracts/basis'
import { type Column, takeColumnRows } from '../data/column'
import { range } from '../numeric/lists'
import { type Check, demand, demandSame, demandSerialisable } from './check'
import { exampleDataset } from './data'

export interface BasisCheckOptions {
  /** What it is to expand. By default one numeric column. */
  readonly columns?: () => readonly Column[]
}

type BareBasis = Omit<Basis, 'spec'>

function termsOf(basis: BareBasis, state: unknown, columns: readonly Column[]): number[][] {
  const names = basis.names(
    state,
    columns.map(({ name }) => name),
  )
  return names.map((_, term) => {
    const out = new Float64Array(columns[0].values.length).fill(Number.NaN)
    basis.write(state, columns, term, out)
    return Array.from(out)
  })
}

const isClose = (a: readonly number[], b: readonly number[]) =>
  a.length === b.length &&
  a.every((value, i) => Math.abs(value - b[i]) <= 1e-9 * (1 + Math.abs(value)))

/** The rules that a Basis keeps, so that a saved Model builds its training terms again. */
export function basisChecks(basis: BareBasis, options: BasisCheckOptions = {}): Check[] {
  const {
    columns: input = () =>
      exampleDataset()
        .predictors.filter(({ levels }) => !levels)
        .slice(0, 1),
  } = options
  const check = (
    id: string,
    name: string,
    run: (columns: readonly Column[], state: unknown) => void,
  ): Check => ({
    id,
    name,
    run: async () => {
      const columns = input()
      run(columns, basis.learn(columns) ?? null)
    },
  })
  return [
    check('result', 'writes a finite term for each of its distinct names', (columns, state) => {
      const names = basis.names(
        state,
        columns.map(({ name }) => name),
      )
      demand(
        names.length > 0 && new Set(names).size === names.length,
        'Its names are absent, or repeat.',
      )
      demand(
        termsOf(basis, state, columns).flat().every(Number.isFinite),
        'A term is not finite in every row.',
      )
    }),
    check('inputs-untouched', 'leaves its columns untouched', (columns, state) => {
      termsOf(basis, state, columns)
      demandSame(columns, input(), 'A column was changed.')
    }),
    check(
      'serialisable',
      'writes the same terms after its state has been through JSON',
      (columns, state) => {
        demandSerialisable(state, 'state')
        const again = termsOf(basis, JSON.parse(JSON.stringify(state)), columns)
        demandSame(termsOf(basis, state, columns), again, 'The terms changed.')
      },
    ),
    check(
      'new-rows',
      'gives a row the same terms whatever the other rows are',
      (columns, state) => {
        const some = columns.map((column) => ({
          ...column,
          values: column.values.slice(2, 5),
          imputed: undefined,
        }))
        const [whole, part] = [
          columns.map((column) => ({ ...column, imputed: undefined })),
          some,
        ].map((each) => termsOf(basis, state, each))
        demand(
          whole.every((term, j) => isClose(term.slice(2, 5), part[j])),
          'Three rows alone got other terms.',
        )
      },
    ),
    check('row-order', 'learns the same from the rows reversed', (columns, state) => {
      const reversed = range(columns[0].values.length).reverse()
      const other = basis.learn(columns.map((column) => takeColumnRows(column, reversed))) ?? null
      demand(
        isClose(termsOf(basis, state, columns).flat(), termsOf(basis, other, columns).flat()),
        'The terms changed.',
      )
    }),
    check('combine', 'combines its terms as it writes them', (columns, state) => {
      if (!basis.combine) return
      const terms = termsOf(basis, state, columns)
      const out = new Float64Array(terms[0].length)
      basis.combine(
        state,
        columns,
        terms.map((_, j) => j + 1),
        out,
      )
      const expected = terms[0].map((_, row) =>
        terms.reduce((sum, term, j) => sum + (j + 1) * term[row], 0),
      )
      demand(isClose(expected, Array.from(out)), '"combine" disagrees with "write".')
    }),
  ]
}
