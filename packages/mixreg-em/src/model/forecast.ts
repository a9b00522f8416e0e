import {
  type ByResponse,
  type Catalog,
  type Forecast,
  type Groups,
  InputError,
  type NewRows,
} from '@vs/core'
import { range } from '@vs/core/numeric'
import type { ComponentModel } from '../em/component'
import { responsesIn, withProbabilities } from './classes'
import { groupsOf } from './groups'
import { mixtureInterval } from './interval'
import type { Mixture } from './mixture'
import { poolBySubject, recallMemberships } from './subjects'

/** The predictions and intervals use the predictors alone. The groups also use whichever responses a row has. */
export interface MixtureForecast extends Forecast, Groups {
  /** Each group's own mean. */
  readonly groupPredictions: readonly ByResponse[]
}

/** Turns each row's logarithms into shares, in place, and returns the logarithms of their totals. */
export function softmax(logs: readonly Float64Array[]): Float64Array {
  return logs[0].map((_, row) => {
    let [top, total] = [-Infinity, 0]
    for (const each of logs) top = Math.max(top, each[row])
    for (const each of logs) {
      each[row] = Math.exp(each[row] - top)
      total += each[row]
    }
    for (const each of logs) each[row] /= total
    return top + Math.log(total)
  })
}

/** Each group's chance and law at new rows, given their predictors alone. */
export function lawsOf(model: Mixture, rows: NewRows, catalog: Catalog) {
  const { name, options } = model.component ?? { name: 'gaussian' }
  const kind = catalog.part<ComponentModel>('component', name, options)
  const line = (intercept: number, slopes: readonly number[]) =>
    rows.combine(slopes).map((value) => value + intercept)
  const chances = model.components.map(({ weight, logOdds }) =>
    logOdds
      ? line(logOdds[0], logOdds.slice(1))
      : new Float64Array(rows.rowCount).fill(Math.log(weight)),
  )
  softmax(chances)
  recallMemberships(model, rows.table, chances)
  const groups = model.components.map((component) =>
    kind.predict(
      component,
      component.coefficients.map((slopes, m) => line(component.intercepts[m], slopes)),
      rows,
      model,
    ),
  )
  /** log π_k(x) f_k(y | x) */
  const joint = (y: readonly Float64Array[]) =>
    groups.map((group, k) =>
      poolBySubject(model, rows.table, group.logDensity(y)).map(
        (value, row) => value + Math.log(chances[k][row]),
      ),
    )
  return { chances, groups, joint }
}

export function forecast(
  model: Mixture,
  rows: NewRows,
  { level, catalog }: { level: number; catalog: Catalog },
): MixtureForecast {
  const { rowCount, table } = rows
  const { chances, groups, joint } = lawsOf(model, rows, catalog)
  const byResponse = (values: (m: number) => Float64Array): ByResponse =>
    Object.fromEntries(model.responses.map((name, m) => [name, Array.from(values(m))]))
  const mean = (m: number) =>
    chances[0].map((_, row) =>
      groups.reduce((total, { means }, k) => total + chances[k][row] * means[m][row], 0),
    )
  function intervals() {
    const ends = model.responses.map((_, m) => mixtureInterval(groups, chances, m, level))
    return { level, lower: byResponse((m) => ends[m][0]), upper: byResponse((m) => ends[m][1]) }
  }

  const given = responsesIn(model, table)
  const isInformed = groups.length > 1 && given.some(Boolean)
  const shares = isInformed
    ? joint(given.map((values) => values ?? new Float64Array(rowCount).fill(Number.NaN)))
    : chances
  const usable = range(rowCount).filter((row) =>
    Number.isFinite(chances[0][row] + groups[0].means[0][row]),
  )
  const totals = isInformed && softmax(shares)
  recallMemberships(model, table, shares)
  // A row without responses is foretold by the other rows of its subject.
  for (const row of isInformed && model.subject !== undefined ? usable : []) {
    if (given.every((values) => Number.isNaN(values?.[row] ?? Number.NaN)))
      for (const [k, own] of chances.entries()) own[row] = shares[k][row]
  }
  const lost = totals ? usable.find((row) => !Number.isFinite(totals[row])) : undefined
  if (lost !== undefined)
    throw new InputError(`Row ${lost + 1} holds a value too large to compare with the groups.`)
  return withProbabilities(model, {
    predictions: byResponse(mean),
    groupPredictions: groups.map(({ means }) => byResponse((m) => means[m])),
    ...(groups[0].cdf && { intervals: intervals() }),
    ...groupsOf(
      rowCount,
      usable,
      usable.length < rowCount ? shares.map((each) => usable.map((row) => each[row])) : shares,
    ),
  })
}
