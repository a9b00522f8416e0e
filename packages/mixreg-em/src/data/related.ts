import type { Column, Dataset } from '@vs/core'
import { byName, holdsDates } from '@vs/core/columns'
import { clamp } from '@vs/core/numeric'
import { findRelatedRows, type Prepared } from '@vs/design'
import { fitGlm, gaussian } from '@vs/families'
import { unitsOf } from './units'

const MOST_PREDICTORS = 30
const MOST_RESPONSES = 5
const ROWS_PER_PREDICTOR = 5

/** Standardised, and cut at three deviations so that no row decides alone. */
function scoresOf(values: Float64Array): Float64Array {
  const { centre, scale } = unitsOf(values)
  return values.map((value) => clamp((value - centre) / scale, -3, 3))
}

function variesWithin({ values }: Column, identifier: Column): boolean {
  const firsts = new Map<number, number>()
  return identifier.values.some((id, row) => {
    if (!firsts.has(id)) firsts.set(id, values[row])
    return firsts.get(id) !== values[row]
  })
}

/** What one linear regression leaves, and its products with the predictors: subjects may differ in level or in slope. */
function signalsOf(
  { responses, predictors, rowCount }: Dataset,
  identifier: Column,
): Float64Array[] {
  const numeric = predictors.filter(({ levels }) => !levels).sort(byName)
  const used = numeric.slice(0, Math.min(MOST_PREDICTORS, rowCount / ROWS_PER_PREDICTOR))
  const varying = used
    .filter((column) => variesWithin(column, identifier))
    .map(({ values }) => scoresOf(values))
  return responses
    .toSorted(byName)
    .slice(0, MOST_RESPONSES)
    .flatMap(({ name, values: y }, m) => {
      const { eta } = fitGlm(
        gaussian(),
        { name, y },
        used.map(({ values }) => values),
        { maxSteps: 1 },
      )
      const residuals = scoresOf(y.map((value, row) => value - eta[row]))
      return [
        residuals,
        ...(m === 0 ? varying : []).map((x) => x.map((value, row) => value * residuals[row])),
      ]
    })
}

/** Takes an identifier whose values repeat for the subject, if the rows that share one are related. */
export function withFoundSubject(prepared: Prepared): Prepared {
  const { data, input } = prepared
  for (const identifier of data.subject ? [] : (data.identifiers ?? [])) {
    if (holdsDates(identifier) || new Set(identifier.values).size === data.rowCount) continue
    const alone = { ...data, time: undefined, identifiers: [identifier] }
    const signals = signalsOf(data, identifier)
    // Levels first, so that the correlation reported is the usual one.
    const found = findRelatedRows(alone, signals.slice(0, 1)) ?? findRelatedRows(alone, signals)
    const subject = input.identifiers?.find(({ name }) => name === identifier.name)
    if (found)
      return {
        ...prepared,
        data: { ...data, subject: identifier, warnings: found.data.warnings },
        input: { ...input, subject },
      }
  }
  return prepared
}
