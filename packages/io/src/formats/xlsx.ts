import { InputError, isInputError, type Warning } from '@vs/core'
import { findName } from '@vs/core/columns'
import { listNames, suggest } from '@vs/core/text'
import { unzipSync } from 'fflate'
import { readXlsx, streamXlsxRows } from 'hucre/xlsx'
import { isBlank, UNCALCULATED } from '../cells'
import { gridOf, gridSource } from '../grid'
import { checkType } from '../identify'
import { checkBytes } from '../limits'
import { isNumber } from '../numbers'
import type { ReadOptions } from '../options'
import type { Source } from '../source'
import { readSheet } from './sheet'

interface Tab {
  readonly name: string
  readonly index: number
  readonly hidden?: boolean
  readonly veryHidden?: boolean
}

/** A table is looked for in so many rows of a sheet, and so many other sheets are named. */
const FIRST_ROWS = 200
const MOST_OTHERS = 8

const ADVICE =
  'That is a formula whose value was never saved: open the workbook in a spreadsheet program, and save it again.'

/** The names of a workbook's parts. Refuses any other zip archive, and too large a workbook. */
async function listParts(bytes: Uint8Array): Promise<string[]> {
  const parts: string[] = []
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (name.startsWith('xl/')) checkBytes('sheet', originalSize)
      parts.push(name)
      return false
    },
  })
  if (!parts.some((name) => /workbook\d*\.xml$/i.test(name))) await checkType(bytes)
  return parts
}

async function listTabs(bytes: Uint8Array): Promise<Tab[]> {
  const tabs: Tab[] = []
  await readXlsx(bytes, { sheets: (tab) => !tabs.push(tab) })
  return tabs
}

function findTab(tabs: readonly Tab[], wanted: string): Tab {
  const names = tabs.map(({ name }) => name)
  const name = findName(wanted, names)
  const found = tabs[name === undefined ? Number(wanted) - 1 : names.indexOf(name)]
  if (!found) {
    throw new InputError(`sheet: there is no sheet "${wanted}". ${suggest(wanted, names)}`)
  }
  return found
}

/** 2 for a row of two cells or more with a number among them, 1 for any cell, and 0 for none. */
async function rateTab(bytes: Uint8Array, { index }: Tab): Promise<number> {
  let rating = 0
  for await (const { values } of streamXlsxRows(bytes, { sheet: index, maxRows: FIRST_ROWS })) {
    const filled = values.filter((cell) => !isBlank(cell))
    if (filled.length > 1 && filled.some(isNumber)) return 2
    if (filled.length > 0) rating = 1
  }
  return rating
}

/** The first visible sheet with a table: not a cover page, a chart or an empty sheet. */
async function chooseTab(bytes: Uint8Array, tabs: readonly Tab[], chartCount: number) {
  const [filled, tables]: Tab[][] = [[], []]
  for (const tab of tabs.filter(({ hidden, veryHidden }) => !hidden && !veryHidden)) {
    if (tables.length > MOST_OTHERS) break
    // The library refuses a chart's own sheet, as it has no cells.
    const rating = await rateTab(bytes, tab).catch((error) =>
      chartCount-- > 0 ? 0 : Promise.reject(error),
    )
    if (rating > 0) (rating === 2 ? tables : filled).push(tab)
  }
  const tab = tables[0] ?? filled[0]
  const others = (tables.length > 0 ? tables : tabs).filter((other) => other !== tab)
  const choice = `with --sheet: ${listNames(others.map(({ name }) => name))}.`
  if (!tab) throw new InputError(`No visible sheet holds a table. Choose one ${choice}`)
  const message = `Read the sheet "${tab.name}". Choose another ${choice}`
  return { tab, warnings: others.length > 0 ? [{ code: 'other-sheets', message }] : [] }
}

async function open(bytes: Uint8Array, sheet: ReadOptions['sheet']) {
  const charts = (await listParts(bytes)).filter((name) => /chartsheets\/[^/]+$/.test(name))
  const tabs = await listTabs(bytes)
  const { tab, warnings } =
    sheet === undefined
      ? await chooseTab(bytes, tabs, charts.length)
      : { tab: findTab(tabs, String(sheet)), warnings: [] as Warning[] }
  const { rows, hasDurations } = await readSheet(bytes, tab.index)
  if (hasDurations) {
    warnings.push({ code: 'units-in-cells', message: 'Read times as days: 6:00:00 is 0.25.' })
  }
  return { rows, warnings }
}

export async function xlsxSource(bytes: Uint8Array, options: ReadOptions): Promise<Source> {
  const { rows, warnings } = await open(bytes, options.sheet).catch((error: Error) => {
    if (isInputError(error)) throw error
    if (options.sheet !== undefined) {
      throw new InputError(
        `sheet: "${options.sheet}" has no cells that can be read (${error.message}).`,
      )
    }
    throw new InputError(
      `The file is a zip archive, but no xlsx workbook that can be read (${error.message}). Save the table as xlsx or CSV.`,
    )
  })
  const source = await gridSource(gridOf(rows), options)
  return {
    ...source,
    mark: { text: UNCALCULATED, advice: ADVICE },
    warnings: [...warnings, ...source.warnings],
  }
}
