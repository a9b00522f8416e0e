import type { Column, Forecast, Model, Table } from '@vs/core'
import { findColumn, numbersOf, takeColumnRows } from '@vs/core/columns'
import { codesOf } from '@vs/design'
import { concordance, observationsOf } from '@vs/families'

/** How near a Forecast came to one response, on the rows that have it. */
export interface Accuracy {
  readonly rows: number
  /** Root mean square; of the probabilities, for classes. For survival times, 1 − concordance. */
  readonly error: number
  /** The share of the rows inside their predictive interval. */
  readonly coverage?: number
  /** The share of the rows whose likeliest class is wrong. */
  readonly misclassified?: number
  readonly concordance?: number
}

/** Each row's likeliest class. */
export function likeliestClasses(
  probabilities: Readonly<Record<string, readonly number[]>>,
): string[] {
  const entries = Object.entries(probabilities)
  return entries[0][1].map((_, row) => {
    let best = entries[0]
    for (const each of entries) if (each[1][row] > best[1][row]) best = each
    return best[0]
  })
}

/** Weighted means over the rows for which `isKnown`. */
function averager(rowCount: number, isKnown: (row: number) => boolean, weights?: Float64Array) {
  const rows: number[] = []
  for (let row = 0; row < rowCount; row++) if (isKnown(row)) rows.push(row)
  function mean(term: (row: number) => number | boolean): number {
    let total = 0
    let mass = 0
    for (let i = 0; i < rows.length; i++) {
      const weight = weights ? weights[rows[i]] : 1
      total += weight * Number(term(rows[i]))
      mass += weight
    }
    return total / mass
  }
  return { rows, mean }
}

function ofClasses(
  truth: Column,
  probabilities: Readonly<Record<string, readonly number[]>>,
  weights?: Float64Array,
): Accuracy {
  const [classes, chances] = [Object.keys(probabilities), Object.values(probabilities)]
  const codes = codesOf(truth, classes)
  const likeliest = likeliestClasses(probabilities)
  const { rows, mean } = averager(
    codes.length,
    (row) => !Number.isNaN(truth.values[row] + chances[0][row]),
    weights,
  )
  // A class that the model has not seen had probability 0.
  const squares = (row: number) =>
    chances.reduce(
      (sum, each, k) => sum + (each[row] - Number(codes[row] === k)) ** 2,
      Number(Number.isNaN(codes[row])),
    )
  return {
    rows: rows.length,
    error: Math.sqrt(mean(squares) / classes.length),
    misclassified: mean((row) => likeliest[row] !== classes[codes[row]]),
  }
}

function ofNumbers(
  truth: Column,
  name: string,
  { predictions, intervals }: Forecast,
  weights?: Float64Array,
): Accuracy {
  const [y, means] = [numbersOf(truth), predictions[name]]
  const [lower, upper] = [intervals?.lower[name], intervals?.upper[name]]
  const { rows, mean } = averager(
    y.length,
    (row) => !Number.isNaN(y[row] - (means[row] ?? Number.NaN)),
    weights,
  )
  return {
    rows: rows.length,
    error: Math.sqrt(mean((row) => (y[row] - means[row]) ** 2)),
    ...(lower &&
      upper && { coverage: mean((row) => lower[row] <= y[row] && y[row] <= upper[row]) }),
  }
}

function ofTimes(
  truth: Column,
  event: Column,
  risks: readonly number[],
  weights?: Float64Array,
): Accuracy {
  const { rows } = averager(
    risks.length,
    (row) => !Number.isNaN(truth.values[row] + event.values[row] + risks[row]),
  )
  const take = (values: ArrayLike<number>) => Float64Array.from(rows, (row) => values[row])
  const roles = { event: takeColumnRows(event, rows), weights: weights && take(weights) }
  const share = concordance(observationsOf(roles, takeColumnRows(truth, rows)), take(risks))
  return { rows: rows.length, error: 1 - share, concordance: share }
}

/** By response, for those that the table holds. */
export function measureAccuracy(
  model: Model,
  forecast: Forecast,
  table: Table,
  weights?: Float64Array,
): Record<string, Accuracy> {
  const eventName = 'event' in model && typeof model.event === 'string' ? model.event : undefined
  const measure = (name: string) => {
    const truth = findColumn(table, name)
    const probabilities = forecast.probabilities?.[name]
    if (!truth) return undefined
    if (probabilities) return ofClasses(truth, probabilities, weights)
    // New rows often hold a placeholder such as "?" for what is to be predicted.
    if (truth.levels || !forecast.predictions[name]) return undefined
    if (eventName === undefined) return ofNumbers(truth, name, forecast, weights)
    const event = findColumn(table, eventName)
    return event && ofTimes(truth, event, forecast.predictions[name], weights)
  }
  const names = new Set(Object.keys({ ...forecast.predictions, ...forecast.probabilities }))
  const measured = [...names].map((name) => [name, measure(name)] as const)
  return Object.fromEntries(
    measured.filter((entry): entry is [string, Accuracy] => Number.isFinite(entry[1]?.error)),
  )
}

function pool(a: Accuracy, b: Accuracy): Accuracy {
  const rows = a.rows + b.rows
  const mean = (x = 0, y = 0) => (a.rows * x + b.rows * y) / rows
  return {
    rows,
    error: Math.sqrt(mean(a.error ** 2, b.error ** 2)),
    ...('coverage' in a && { coverage: mean(a.coverage, b.coverage) }),
    ...('misclassified' in a && { misclassified: mean(a.misclassified, b.misclassified) }),
  }
}

/** By response, over two sets of unweighted rows. Concordance cannot be pooled. */
export function poolAccuracy(
  earlier: Readonly<Record<string, Accuracy>>,
  later: Readonly<Record<string, Accuracy>>,
): Record<string, Accuracy> {
  const pooled = Object.entries(later).map(([name, each]) => [
    name,
    Object.hasOwn(earlier, name) ? pool(earlier[name], each) : each,
  ])
  return { ...earlier, ...Object.fromEntries(pooled) }
}
