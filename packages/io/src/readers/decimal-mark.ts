import { Form } from '@vs/kernels'
import { pointAt } from '../cells'
import type { DecimalMark } from '../options'
import type { NumberReader } from './number'

/** The decimal mark that the columns prove, if they prove exactly one. */
export function provenMark(readers: readonly NumberReader[]): DecimalMark | undefined {
  const numeric = readers.filter(({ mayBeText }) => !mayBeText)
  const point = numeric.some(({ marks }) => marks[Form.point])
  const comma = numeric.some(({ marks }) => marks[Form.comma])
  return point === comma ? undefined : point ? '.' : ','
}

/**
 * Settles the cells such as 1,234, which a first reading takes as decimals: by the column's other
 * cells, else by the file's other columns, else by what goes with the delimiter.
 */
export function settleMark(
  reader: NumberReader,
  fileMark: DecimalMark | undefined,
  delimiter = ',',
): { readAgainWith?: DecimalMark; fault?: string } {
  const { name, marks } = reader
  const [point, comma] = [marks[Form.point], marks[Form.comma]]
  if (point && comma) {
    return {
      fault: `Column "${name}" mixes decimal points (${pointAt(point)}) and decimal commas (${pointAt(comma)}). Write them all one way.`,
    }
  }
  const [openPoint, openComma] = [marks[Form.pointOrThousands], marks[Form.commaOrThousands]]
  const mark = provenMark([reader]) ?? fileMark
  if (mark) return (mark === '.' ? openComma : openPoint) ? { readAgainWith: mark } : {}

  // Beside whole numbers, 12.500 looks as much like thousands as like decimals.
  const pointInDoubt = delimiter !== ',' && (marks[Form.noMark] || openComma)
  const doubtful = (pointInDoubt && openPoint) || (delimiter !== ';' && openComma)
  if (!doubtful) return {}
  return {
    fault: `Column "${name}" holds ${pointAt(doubtful)}, which may be a decimal or thousands. Give the decimal mark: --decimal point or --decimal comma.`,
  }
}

/** Whether only other columns can tell what the column's 1,234 or 1.234 means. */
export const leavesMarkOpen = (reader: NumberReader) =>
  !reader.rules.parser.mark &&
  !reader.mayBeText &&
  !provenMark([reader]) &&
  Boolean(reader.marks[Form.pointOrThousands] ?? reader.marks[Form.commaOrThousands])
