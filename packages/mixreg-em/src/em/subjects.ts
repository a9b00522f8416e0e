/**
 * With subjects, the components see rows, while the gate and the memberships see subjects. The
 * second half of the work is that of an ordinary mixture, on a Frame with a row for each subject.
 */
import { inner } from '@vs/core/numeric'
import type { Matrix, Vector } from '@vs/kernels'
import { type Frame, frameOf } from '../data/frame'
import { type Subjects, totalsBySubject } from '../data/subjects'
import type { ComponentModel, Posterior } from './component'

type Density = Pick<ComponentModel, 'logDensity'>

/** A start's shares are raised to this power, since a subject's mean share is seldom far from even. */
const SHARPENING = 6

/** The independent units of a Frame: its subjects, or else its rows. */
export interface Units {
  readonly frame: Frame
  posteriorOf(posterior: Posterior): Posterior
  densityOf(model: Density): Density
}

function subjectUnits(rows: Frame, subjects: Subjects): Units {
  const frame = frameOf(subjects.study)
  return {
    frame,
    posteriorOf({ memberships: byRow }) {
      const memberships = frame.matrix(byRow.columns)
      const sizes = Array.from({ length: byRow.columns }, (_, k) => {
        memberships
          .column(k)
          .set(
            totalsBySubject(subjects, byRow.column(k)).map((total, i) => total / subjects.sizes[i]),
          )
        return frame.total(memberships.column(k))
      })
      return { memberships, sizes }
    },
    densityOf: (model) => ({
      logDensity: (_, component, out) =>
        rows.scoped(() => {
          const logs = rows.vector().fill(0)
          const constant = model.logDensity(rows, component, logs)
          const totals = totalsBySubject(subjects, logs, subjects.relativeWeights)
          for (let i = 0; i < out.length; i++) out[i] += totals[i] + constant * subjects.sizes[i]
          return 0
        }),
    }),
  }
}

/** Runs work on the units, and takes back the scratch that it used there. */
export function onUnits<Result>(frame: Frame, work: (units: Units) => Result): Result {
  const { subjects } = frame.study
  if (!subjects)
    return frame.scoped(() =>
      work({ frame, posteriorOf: (posterior) => posterior, densityOf: (model) => model }),
    )
  const units = subjectUnits(frame, subjects)
  return units.frame.scoped(() => work(units))
}

/** Gives each row its subject's membership. */
export function spreadOverRows(
  { starts, relativeWeights }: Subjects,
  bySubject: Matrix,
  byRow: Matrix,
): void {
  for (let k = 0; k < byRow.columns; k++) {
    const [from, to] = [bySubject.column(k), byRow.column(k)]
    for (let i = 0; i < from.length; i++) {
      for (let row = starts[i]; row < starts[i + 1]; row++)
        to[row] = relativeWeights ? from[i] * relativeWeights[row] : from[i]
    }
  }
}

/** Turns a start's partition of the rows into one of the subjects. */
export function keepSubjectsWhole(frame: Frame, byRow: Matrix): void {
  const { subjects } = frame.study
  if (!subjects) return
  onUnits(frame, (units) => {
    const { memberships, sizes } = units.posteriorOf({ memberships: byRow, sizes: [] })
    const columns = sizes.map((_, k) => memberships.column(k))
    for (let i = 0; i < memberships.rows; i++) {
      let [total, sharpened] = [0, 0]
      for (const column of columns) {
        total += column[i]
        column[i] **= SHARPENING
        sharpened += column[i]
      }
      for (const column of columns) column[i] *= total / sharpened
    }
    spreadOverRows(subjects, memberships, byRow)
  })
}

/**
 * Σ w·left·right, laid out as the kernels do. Where subjects have intercepts of their own, these
 * take a share of what each subject's rows have in common, and least squares becomes generalised.
 */
export function weightedProducts(
  frame: Frame,
  weights: Vector,
  left: readonly Vector[],
  right: readonly Vector[],
  absorbed?: Float64Array,
): Float64Array {
  const products = frame.columns.products(weights, left, right)
  const { subjects } = frame.study
  if (!subjects || !absorbed) return products
  const totalsOf = (columns: readonly Vector[]) =>
    columns.map((column) => totalsBySubject(subjects, column, weights))
  const rights = totalsOf(right)
  const factors = totalsBySubject(subjects, weights).map((total, i) =>
    total > 0 ? absorbed[i] / total : 0,
  )
  for (const [i, own] of (left === right ? rights : totalsOf(left)).entries()) {
    const scaled = own.map((total, unit) => factors[unit] * total)
    for (const [j, other] of rights.entries())
      products[i * right.length + j] -= inner(scaled, other)
  }
  return products
}
