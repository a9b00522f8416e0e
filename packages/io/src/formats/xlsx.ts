import { InputError } from '@vs/core'
import { findName } from '@vs/core/columns'
import { listNames, suggest } from '@vs/core/text'
import readWorkbook, { type Sheet } from 'read-excel-file/universal'
import { isBlank } from '../cells'
import { gridOf, gridSource } from '../grid'
import { isNumber } from '../numbers'
import type { ReadOptions } from '../options'
import type { Source } from '../source'

function findSheet(sheets: readonly Sheet[], wanted: string): Sheet {
  const names = sheets.map(({ sheet }) => sheet)
  const name = findName(wanted, names)
  const found = sheets[name === undefined ? Number(wanted) - 1 : names.indexOf(name)]
  if (!found)
    throw new InputError(`sheet: there is no sheet "${wanted}". ${suggest(wanted, names)}`)
  return found
}

/** Not a cover page or an empty sheet: it has a row with two cells or more, a number among them. */
const holdsTable = ({ data }: Sheet) =>
  data.some((row) => row.some(isNumber) && row.filter((cell) => !isBlank(cell)).length > 1)

export async function xlsxSource(bytes: Uint8Array, options: ReadOptions): Promise<Source> {
  const sheets = await readWorkbook(bytes).catch((error: Error) => {
    // The library recurses once for each piece of a sheet, so a huge one can overflow the stack.
    if ((error.cause ?? error) instanceof RangeError) {
      throw new InputError('The workbook is too large to read. Save the table as CSV or Parquet.')
    }
    throw new InputError(
      `The file is a zip archive, but no xlsx workbook that can be read (${error.message}). Save the table as xlsx or CSV.`,
    )
  })
  if (options.sheet !== undefined) {
    return gridSource(gridOf(findSheet(sheets, String(options.sheet)).data), options)
  }
  const [first = sheets[0], ...others] = sheets.filter(holdsTable)
  const source = await gridSource(gridOf(first?.data ?? []), options)
  if (others.length === 0) return source
  const message = `Read the sheet "${first.sheet}". Choose another with --sheet: ${listNames(others.map(({ sheet }) => sheet))}.`
  return { ...source, warnings: [{ code: 'other-sheets', message }, ...source.warnings] }
}
