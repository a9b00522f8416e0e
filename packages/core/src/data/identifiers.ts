import { type Column, countFilled } from './column'

/** Names that only an identifier has: id, patient_id, PatientID, and those given to row names. */
const ID_NAMES = [
  /(^|[\s._-])(id|uuid|guid)$|^id[\s._-]/i,
  /[a-z](Id|ID)$/,
  /^(row[\s._-]?names?|column 1|unnamed: 0(\.\d+)?|\.\.\.1|__index_level_0__)$/i,
]

/** Names that a row counter may have, and so may a measurement. */
const COUNTER_NAME =
  /^(#|index|idx|no|nr|num|number|key|serial|row|obs|observation|case|record|sample|subject|patient|participant|respondent)([\s._-]?(id|no|nr|num|number|index|#))?\.?$/i

/** Names for whoever a row was measured on. */
const SUBJECT_NAME =
  /^(subject|subj|patient|participant|respondent|person|individual)([\s._-]?(no|nr|num|number|#))?\.?$/i

/** With fewer values, a column such as site_id is an ordinary category. */
const FEWEST_SUBJECTS = 10

const DATE_NAME = /(^|[\s._-])(date|datetime|timestamp)$/i

/** Dates of 1954 to 2064 as spreadsheet serials, as yyyymmdd, and from 1973 as Unix time. */
const DATE_CODES = [
  [20_000, 60_000],
  [19_540_101, 20_641_231],
  [1e8, 3e12],
]

/** Sorting puts the missing cells last. */
const sortedValues = (column: Column) => column.values.toSorted().subarray(0, countFilled(column))

/** Whether a column holds dates, as such or as numbers under a date's name. */
export function holdsDates(column: Column): boolean {
  if (column.isDate) return true
  if (column.levels || !DATE_NAME.test(column.name)) return false
  const values = sortedValues(column)
  return DATE_CODES.some(([min, max]) => min <= values[0] && values[values.length - 1] <= max)
}

/** Whole numbers that differ in most rows; if `dense`, they also leave few numbers out. */
function numbersRows(column: Column, dense: boolean): boolean {
  const values = sortedValues(column)
  const span = values[values.length - 1] - values[0] + 1
  if (!values.every(Number.isInteger) || (dense && span > 2 * values.length)) return false
  const distinct = values.reduce((count, value, i) => count + Number(value !== values[i - 1]), 0)
  return distinct > values.length * (dense ? 0.9 : 0.5)
}

/** Labels or whole numbers, of which there are many. */
function namesSubjects(column: Column): boolean {
  const values = new Set(sortedValues(column))
  return values.size >= FEWEST_SUBJECTS && [...values].every(Number.isInteger)
}

/** Why a column names the rows and cannot explain them, if that is so. */
export function identifierKind(column: Column): string | undefined {
  const { name, levels, fault } = column
  const hasIdName = ID_NAMES.some((pattern) => pattern.test(name))
  if (column.isDate) return 'dates'
  // The values of a faulty column prove nothing: it may be a measurement that was misread.
  if (fault) return hasIdName ? 'identifiers' : undefined
  if (levels && levels.length > 2 && levels.length > countFilled(column) / 2) {
    return 'identifiers (text that differs in most rows)'
  }
  if (holdsDates(column)) return 'dates'
  const mayCount = hasIdName || COUNTER_NAME.test(name)
  if (!levels && mayCount && numbersRows(column, !hasIdName)) return 'row numbers'
  return (hasIdName || SUBJECT_NAME.test(name)) && namesSubjects(column) ? 'identifiers' : undefined
}
