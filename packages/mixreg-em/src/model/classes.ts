/** A response of two classes has one equation, for the second. One of more has an equation for each. */
import type { ByResponse, Table } from '@vs/core'
import { findColumn, numbersOf } from '@vs/core/columns'
import { codesOf } from '@vs/design'
import { classEquation } from '../data/classes'
import type { MixtureForecast } from './forecast'
import type { Mixture } from './mixture'

/** Each response as the user has it, and its places among the model's. */
export function equationsOf({ responses, classes = {} }: Mixture) {
  const many = Object.entries(classes).filter(([, levels]) => levels.length > 2)
  return responses.flatMap((own, m) => {
    const [name, levels] =
      many.find(([each, all]) => all.some((level) => classEquation(each, level) === own)) ?? []
    if (name === undefined || !levels)
      return {
        name: own,
        levels: Object.hasOwn(classes, own) ? classes[own] : undefined,
        equations: [m],
      }
    return own === classEquation(name, levels[0])
      ? { name, levels, equations: levels.map((_, k) => m + k) }
      : []
  })
}

/** For each of the model's responses, its numbers or its classes' codes, if the table has it. */
export function responsesIn(model: Mixture, table: Table): (Float64Array | undefined)[] {
  return equationsOf(model).flatMap(({ name, levels, equations }) => {
    const column = findColumn(table, name)
    const values = column && (levels ? codesOf(column, levels) : numbersOf(column))
    return equations.map(() => values)
  })
}

/** Moves the means of the classes' equations to `probabilities`. */
export function withProbabilities(model: Mixture, forecast: MixtureForecast): MixtureForecast {
  if (!model.classes) return forecast
  const all = equationsOf(model)
  const { predictions, intervals, ...rest } = forecast
  const probabilities = all.flatMap(({ name, levels, equations }) => {
    const means = equations.map((m) => predictions[model.responses[m]])
    const chances = means.length > 1 ? means : [means[0].map((chance) => 1 - chance), means[0]]
    return levels ? [[name, Object.fromEntries(levels.map((level, k) => [level, chances[k]]))]] : []
  })
  const numeric = all.filter(({ levels }) => !levels)
  const numbers = (values: ByResponse) =>
    Object.fromEntries(numeric.map(({ name }) => [name, values[name]]))
  return {
    ...rest,
    predictions: numbers(predictions),
    probabilities: Object.fromEntries(probabilities),
    ...(intervals && {
      intervals: { ...intervals, lower: numbers(intervals.lower), upper: numbers(intervals.upper) },
    }),
  }
}
