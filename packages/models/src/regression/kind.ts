import {
  type ByResponse,
  type Coefficient,
  type Forecast,
  type ForecastOptions,
  InputError,
  type ModelKind,
  type NewRows,
} from '@vs/core'
import { findColumn, numbersOf } from '@vs/core/columns'
import { clamp, range } from '@vs/core/numeric'
import { quantiles } from './interval'
import { type Law, type RegressionModel, widthOf } from './model'
import { openRegression } from './open'

export interface RegressionForecast extends Forecast {
  /** For a survival time: in each row, the chance of lasting beyond each of the `times`. */
  readonly survival?: {
    readonly times: readonly number[]
    readonly probabilities: readonly (readonly number[])[]
  }
}

const SURVIVAL_TIMES = 5

export function roleColumn({ table }: NewRows, role: string, name: string) {
  const column = findColumn(table, name)
  if (column) return column
  throw new InputError(`The model needs the ${role} column "${name}", which is missing.`)
}

/** Each response's η, offset included: a column for each of its equations, end to end. */
function linearPredictors(model: RegressionModel, rows: NewRows): Float64Array[] {
  const offset =
    model.offset === undefined ? undefined : numbersOf(roleColumn(rows, 'offset', model.offset))
  let equation = 0
  return model.laws.map((law) => {
    const { ceiling = Infinity } = law
    const eta = new Float64Array(widthOf(law) * rows.rowCount)
    for (let k = 0; k < widthOf(law); k++, equation++) {
      const [effects, intercept] = [
        rows.combine(model.coefficients[equation]),
        model.intercepts[equation],
      ]
      for (let row = 0; row < effects.length; row++)
        eta[k * effects.length + row] = Math.min(
          ceiling,
          intercept + effects[row] + (offset?.[row] ?? 0),
        )
    }
    return eta
  })
}

function classProbabilities(
  classes: readonly string[],
  means: Float64Array,
  rowCount: number,
): ByResponse {
  const columns =
    means.length === rowCount
      ? [means.map((chance) => 1 - chance), means]
      : range(classes.length).map((k) => means.subarray(k * rowCount, (k + 1) * rowCount))
  return Object.fromEntries(classes.map((name, k) => [name, Array.from(columns[k])]))
}

/** S(t) = exp(−H₀(t) · exp η), by default at a few of the times of events. */
function survivalOf(
  model: RegressionModel,
  { hazards = [] }: Law,
  rows: NewRows,
  eta: Float64Array,
  wanted?: readonly number[],
) {
  const events = hazards.flatMap(({ times }) => times).sort((a, b) => a - b)
  const usual = range(SURVIVAL_TIMES).map(
    (i) => events[Math.floor(((i + 0.5) * events.length) / SURVIVAL_TIMES)],
  )
  const times = wanted ?? [...new Set(usual)]
  const byStratum = new Map(
    hazards.map((each) => [
      each.stratum,
      times.map(
        (time) =>
          each.logCumulativeHazard[each.times.findLastIndex((event) => event <= time)] ?? -Infinity,
      ),
    ]),
  )
  const strata = model.strata === undefined ? undefined : roleColumn(rows, 'strata', model.strata)
  const probabilities = Array.from(eta, (logRisk, row) => {
    const stratum = strata && (strata.levels?.[strata.values[row]] ?? String(strata.values[row]))
    const cumulative = byStratum.get(stratum)
    if (cumulative) return cumulative.map((logHazard) => Math.exp(-Math.exp(logHazard + logRisk)))
    throw new InputError(
      `Row ${row + 1} is in the stratum "${stratum}", for which the model has no baseline hazard.`,
    )
  })
  return { times, probabilities }
}

function forecast(
  model: RegressionModel,
  rows: NewRows,
  { level, times, catalog }: ForecastOptions,
): RegressionForecast {
  const trialsColumn = model.trials === undefined ? undefined : findColumn(rows.table, model.trials)
  const trials = trialsColumn && numbersOf(trialsColumn)
  const [predictions, lower, upper]: Record<string, number[]>[] = [{}, {}, {}]
  const probabilities: Record<string, ByResponse> = {}
  let survival: RegressionForecast['survival']
  for (const [m, eta] of linearPredictors(model, rows).entries()) {
    const [name, law] = [model.responses[m], model.laws[m]]
    const family = catalog.family(law.family.name, law.family.options)
    const expected = family.mean(eta, law.shape, rows.rowCount)
    if (law.classes) {
      probabilities[name] = classProbabilities(law.classes, expected, rows.rowCount)
      continue
    }
    const [least, most] = law.bounds ?? [-Infinity, Infinity]
    const means = Array.from(expected, (mean, row) =>
      clamp(mean * (trials?.[row] ?? 1), least, most),
    )
    predictions[name] = means
    if (law.hazards) survival = survivalOf(model, law, rows, eta, times)
    const [low, high] = [(1 - level) / 2, (1 + level) / 2].map((p) =>
      quantiles(law, family, { eta, means, trials }, p),
    )
    if (low && high) [lower[name], upper[name]] = [low, high]
  }
  return {
    predictions,
    ...(Object.keys(probabilities).length > 0 && { probabilities }),
    ...(Object.keys(lower).length > 0 && { intervals: { level, lower, upper } }),
    ...(survival && { survival }),
  }
}

function coefficients(model: RegressionModel): Coefficient[] {
  const equations = model.laws.flatMap((law, m) => {
    const groups = widthOf(law) > 1 ? law.classes : law.classes?.slice(1)
    return (groups ?? [undefined]).map((group) => ({ response: model.responses[m], group, law }))
  })
  const terms = ['(intercept)', ...model.terms.map(({ name }) => name)]
  return equations.flatMap(({ response, group, law }, e) =>
    [model.intercepts[e], ...model.coefficients[e]].flatMap((estimate, j) => {
      const standardError = model.standardErrors?.[e][j] ?? undefined
      if (j === 0 && law.hazards) return []
      return {
        response,
        ...(group !== undefined && { group }),
        term: terms[j],
        estimate,
        ...(standardError !== undefined && { standardError }),
      }
    }),
  )
}

export const regressionKind: ModelKind<RegressionModel, RegressionForecast> = {
  open: openRegression,
  forecast,
  coefficients,
}
