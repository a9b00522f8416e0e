import { type Catalog, createSpec, type Variable } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { termNames } from '@vs/design'
import * as v from 'valibot'
import {
  checkSaved,
  checkVersion,
  distinctNames,
  finite,
  listOf,
  modelSchema,
  specSchema,
} from '../saved'
import { REGRESSION, type RegressionModel, widthOf } from './model'

const numbers = v.array(finite)

const law = v.object({
  family: specSchema,
  shape: numbers,
  classes: v.optional(distinctNames),
  errors: v.optional(v.pipe(numbers, v.nonEmpty())),
  bounds: v.optional(v.tuple([finite, finite])),
  ceiling: v.optional(finite),
  hazards: v.optional(v.array(v.object({ times: numbers, logCumulativeHazard: numbers }))),
})

const equations = (count: number, terms: number) => ({
  intercepts: listOf(finite, count),
  coefficients: listOf(listOf(finite, terms), count),
})

export function openRegression(saved: object, catalog: Catalog): RegressionModel {
  checkVersion(saved, REGRESSION.version)
  const { responses } = checkSaved(modelSchema, saved)
  const { laws } = checkSaved(v.object({ laws: listOf(law, responses.length) }), saved)
  const model = saved as RegressionModel
  const terms = termNames(model.encoding, catalog).length
  const count = sum(laws.map(widthOf))
  checkSaved(
    v.object({
      ...equations(count, terms),
      terms: listOf(v.object({ name: v.string() }), terms),
      standardErrors: v.optional(listOf(listOf(v.nullable(finite), terms + 1), count)),
    }),
    saved,
  )
  return model
}

const lassoHeader = v.pipe(
  v.object({
    responses: distinctNames,
    predictors: v.array(v.object({ name: v.string(), levels: v.optional(distinctNames) })),
    terms: v.array(v.looseObject({ predictor: v.string(), level: v.optional(v.string()) })),
  }),
  v.forward(
    v.check(
      ({ predictors, terms }) =>
        terms.every(({ predictor, level }) =>
          predictors.some(
            ({ name, levels }) =>
              name === predictor &&
              (levels ? levels.includes(level as string) : level === undefined),
          ),
        ),
      'A term has no predictor',
    ),
    ['terms'],
  ),
)

/** A `vs-lasso` file of version 1. It saved no variance and no column means, so it gives no intervals and fills no cell. */
export function migrateLasso(saved: object): RegressionModel {
  checkVersion(saved, 1)
  const { responses, predictors, terms } = checkSaved(lassoHeader, saved)
  const variables = terms.map(({ predictor, level }): Variable => {
    if (level === undefined)
      return { sources: [predictor], basis: createSpec('linear'), state: null }
    const code = predictors.find(({ name }) => name === predictor)?.levels?.indexOf(level)
    return {
      sources: [predictor],
      basis: createSpec('levels'),
      state: { codes: [code], labels: [level], shares: [0] },
    }
  })
  return {
    ...saved,
    ...REGRESSION,
    ...checkSaved(v.object(equations(responses.length, terms.length)), saved),
    responses,
    terms: terms.map((term) => ({
      ...term,
      name: term.level === undefined ? term.predictor : `${term.predictor}=${term.level}`,
    })),
    laws: responses.map(() => ({ family: createSpec('gaussian'), shape: [] })),
    encoding: { sources: predictors, variables },
  }
}
