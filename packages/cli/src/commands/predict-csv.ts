import { tableCsv } from '@vs/report/csv'
import { type AnyPrediction, predictionTable } from './predict-output'

/** The lines of --out for the rows after the first `rowsBefore`; with the header if there are none. */
export function predictionCsv(prediction: AnyPrediction, rowsBefore: number): string {
  const { columns, rows } = predictionTable(prediction, rowsBefore)
  const header = tableCsv({ columns, rows: [] })
  // Numbers need no quotes, and JSON prints them three times as fast.
  const lines = rows[0].some((cell) => typeof cell === 'string')
    ? tableCsv({ columns, rows }).slice(header.length)
    : `${JSON.stringify(rows).slice(2, -2).replaceAll('],[', '\r\n').replaceAll('null', '')}\r\n`
  return rowsBefore === 0 ? header + lines : lines
}
