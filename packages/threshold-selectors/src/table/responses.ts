import { type Column, InputError, type Warning } from '@vs/core'
import { isConstant } from '@vs/core/columns'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import quickselect from 'quickselect'
import { commonLevels } from './cells'
import { medianOfSorted } from './lists'
import { remoteRows } from './remote'

/** Residuals are clipped at this quantile of their size. */
const CLIP_QUANTILE = 0.9
/** A value that fills more than this share of the rows has no say in where to clip. */
const CROWDED = 0.25
/** Remote values do no harm in less than this share of the rows that set the clipping level. */
const HARMLESS_SHARE = 0.05
const FEWEST_ROWS_OF_CLASS = 5
const MOST_CLASSES = 32
const MOST_RESPONSES = 64

/** A numeric response, or the indicator of one class: (y − centre) / scale. */
export interface Response {
  readonly name: string
  /** The name of the column that it comes from. */
  readonly source: string
  readonly values: Float64Array
  readonly centre: number
  readonly scale: number
  /** The rows whose residuals set the clipping level; none for a response of two values. */
  readonly clipRows: Int32Array
  /** The rows that sit out: their residuals are held at 0. */
  readonly idleRows: Int32Array
}

export function varianceOf(values: Float64Array): number {
  let sum = 0
  for (let row = 0; row < values.length; row++) sum += values[row]
  let squares = 0
  for (let row = 0; row < values.length; row++) squares += (values[row] - sum / values.length) ** 2
  return squares / values.length
}

/** The size at which to clip the residuals, judged on the given rows. */
export function clipLevel(residuals: Float64Array, rows: Int32Array): number {
  const sizes = new Float64Array(rows.length)
  for (let i = 0; i < rows.length; i++) sizes[i] = Math.abs(residuals[rows[i]])
  const rank = Math.floor(CLIP_QUANTILE * rows.length)
  quickselect(sizes as unknown as number[], rank)
  return sizes[rank] ?? Infinity
}

function toResponse(
  source: string,
  original: Float64Array,
  name = source,
  idleRows: Int32Array = new Int32Array(),
): Response {
  const idle = new Set(idleRows)
  const rows = Int32Array.from(original.keys()).filter((row) => !idle.has(row))
  const sorted = original.filter((_, row) => !idle.has(row)).sort()
  const { length } = sorted
  const centre = medianOfSorted(sorted)
  const centred = original.map((value, row) => (idle.has(row) ? 0 : value - centre))
  const scale = clipLevel(
    centred,
    rows.filter((row) => centred[row] !== 0),
  )

  const run = Math.floor(CROWDED * length)
  const crowded = new Set(sorted.filter((value, i) => value === sorted[i + run]))
  const isBinary = sorted.every((value) => value === sorted[0] || value === sorted[length - 1])
  const clipRows = rows.filter((row) => !isBinary && !crowded.has(original[row]))
  const values = centred.map((value) => value / scale)
  return { name, source, values, centre, scale, clipRows, idleRows }
}

/** A second response without the remote values, if they could hide what the others do. */
function withoutRemote({ name, clipRows }: Response, column: Column, warnings: Warning[]) {
  const rows = remoteRows(column.values)
  if (rows.length <= HARMLESS_SHARE * clipRows.length) return []
  const example = formatNumber(column.values[rows[0]], 6)
  warnings.push({
    code: 'remote-responses',
    message: `A wide gap parts ${countOf(rows.length, 'value')} of ${name}, such as ${example}, from the rest, so the rest were also searched on their own.`,
  })
  return toResponse(name, column.values, `${name} without its remote values`, rows)
}

function classIndicators(column: Column, warnings: Warning[]): Response[] {
  const { name, values, levels = [] } = column
  const classes =
    levels.length === 2
      ? [1]
      : commonLevels(column, MOST_CLASSES, FEWEST_ROWS_OF_CLASS).sort((a, b) => a - b)
  if (classes.length === 0) {
    throw new InputError(
      `The response "${name}" is text, and none of its classes has ${FEWEST_ROWS_OF_CLASS} rows.`,
    )
  }
  if (levels.length > 2 && classes.length < levels.length) {
    const pooled = listNames(levels.filter((_, code) => !classes.includes(code)))
    warnings.push({
      code: 'rare-classes',
      message: `Pooled the rarest classes of ${name}: ${pooled}.`,
    })
  }
  return classes.map((code) =>
    toResponse(
      name,
      values.map((value) => Number(value === code)),
      `${name} = ${levels[code]}`,
    ),
  )
}

/** The responses of complete columns. What is set aside or pooled goes into `warnings`. */
export function responsesOf(columns: readonly Column[], warnings: Warning[]): Response[] {
  const constant = columns.filter(isConstant)
  const names = listNames(constant.map(({ name }) => `"${name}"`))
  if (constant.length === columns.length) {
    throw new InputError(`The response ${names} is constant: there is nothing to explain.`)
  }
  if (constant.length > 0) {
    warnings.push({ code: 'constant-response', message: `Set aside as constant: ${names}.` })
  }
  const varying = columns.filter((column) => !constant.includes(column))
  const responses = varying.flatMap((column) =>
    column.levels ? classIndicators(column, warnings) : toResponse(column.name, column.values),
  )
  if (responses.length > MOST_RESPONSES) {
    throw new InputError(
      `blocks takes at most ${MOST_RESPONSES} responses, counting each class; got ${responses.length}.`,
    )
  }
  const partial = varying.flatMap((column) => {
    const whole = !column.levels && responses.find(({ source }) => source === column.name)
    return whole ? withoutRemote(whole, column, warnings) : []
  })
  return [...responses, ...partial]
}
