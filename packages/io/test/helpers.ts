import { readTable } from '@vs/io'

const fuzz = Number(process.env.FUZZ)

/** With FUZZ=100, a property runs so many times longer, on a fresh seed. */
export const runs = (count) => (fuzz ? { numRuns: count * fuzz } : { seed: 20, numRuns: count })

export const read = (text, options?) => readTable(new TextEncoder().encode(text), options)

/** A table as plain named columns, with null for a missing cell and the fault for a faulty column. */
export const cellsOf = (table) =>
  Object.fromEntries(
    table.columns.map(({ name, values, levels, fault }) => [
      name,
      fault ??
        Array.from(values, (value) => (Number.isNaN(value) ? null : (levels?.[value] ?? value))),
    ]),
  )

export const readCells = async (text, options?) => cellsOf(await read(text, options))

/** What becomes of some cells as column x of a file with the given delimiter. */
export async function readColumn(cells, delimiter = ',', options?) {
  const lines = cells.map((cell, row) => `${row % 2}${delimiter}"${cell}"`)
  return (await readCells([`y${delimiter}x`, ...lines].join('\n'), options)).x
}

export const codesOf = (table) => table.warnings.map(({ code }) => code)
