/** What a model remembers of the subjects that it was fitted on. */
import type { Table } from '@vs/core'
import { findColumn } from '@vs/core/columns'
import { range } from '@vs/core/numeric'
import { codesOf } from '@vs/design'
import type { Sample } from '../data/prepare'
import { sharesOf } from '../em/posterior'
import { expand, type Fit } from '../search/fit'
import type { Search } from '../search/size'
import type { Mixture } from './mixture'

export interface KnownSubjects {
  /** Null for a row that had no subject, and stood alone. */
  readonly labels: readonly (string | null)[]
  /** τ: for each group, each subject's probability. */
  readonly memberships: readonly (readonly number[])[]
}

export function rememberSubjects(
  search: Search,
  { prepared, rows }: Sample,
  fit: Fit,
): Pick<Mixture, 'subject' | 'subjects'> & { labelColumns?: string[] } {
  const { frame, study } = search
  const { subject } = prepared.input
  if (!study.subjects || !subject) return {}
  const firsts = Array.from(study.subjects.starts.subarray(0, -1))
  const labels = firsts.map((first) => {
    const value = subject.values[rows[first]]
    return Number.isNaN(value) ? null : (subject.levels?.[value] ?? String(value))
  })
  const shares = frame.scoped(() => sharesOf(frame, expand(search, fit).posterior))
  return {
    subject: subject.name,
    subjects: { labels, memberships: shares.map((own) => firsts.map((first) => own[first])) },
    ...(subject.levels && { labelColumns: [subject.name] }),
  }
}

/** Each row's place among the model's subjects, or NaN for a new one. */
export function knownSubjects(
  { subject, subjects }: Mixture,
  table: Table,
): Float64Array | undefined {
  const column = subject === undefined ? undefined : findColumn(table, subject)
  if (!column || !subjects) return undefined
  const places = codesOf(
    column,
    subjects.labels.map((label) => label ?? ''),
  )
  return places.map((place) => (subjects.labels[place] === null ? Number.NaN : place))
}

/** The rows of each subject in a table. Without subjects, each row is one. */
export function subjectsIn({ subject }: Mixture, table: Table): number[][] {
  const values = subject === undefined ? undefined : findColumn(table, subject)?.values
  const units = new Map<number | string, number[]>()
  for (const row of range(table.rowCount)) {
    const key = values && !Number.isNaN(values[row]) ? values[row] : `row ${row}`
    if (!units.get(key)?.push(row)) units.set(key, [row])
  }
  return [...units.values()]
}

/** Gives the rows of known subjects the memberships that their earlier rows led to. */
export function recallMemberships(
  model: Mixture,
  table: Table,
  shares: readonly Float64Array[],
): void {
  knownSubjects(model, table)?.forEach((place, row) => {
    if (Number.isNaN(place)) return
    for (const [k, own] of shares.entries())
      own[row] = model.subjects?.memberships[k][place] ?? own[row]
  })
}

/** Gives each row the total of its subject's log densities. */
export function poolBySubject(model: Mixture, table: Table, logs: Float64Array): Float64Array {
  if (model.subject === undefined) return logs
  for (const rows of subjectsIn(model, table)) {
    const total = rows.reduce((all, row) => all + logs[row], 0)
    for (const row of rows) logs[row] = total
  }
  return logs
}
