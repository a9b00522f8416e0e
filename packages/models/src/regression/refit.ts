import {
  type DataInput,
  type Dataset,
  datasetOf,
  type Family,
  InputError,
  type Model,
  type Selection,
} from '@vs/core'
import { denseColumns } from '@vs/core/columns'
import { sum, varianceOf } from '@vs/core/numeric'
import { type Expansion, expand, type Prepared, plainBasis, prepare, writeTerms } from '@vs/design'
import { baselineHazard, familyFor, fitGlm, gaussian, observationsOf } from '@vs/families'
import { heldModel, isModel } from '../held'
import { type Equations, type Law, type RegressionModel, regressionModel } from './model'

/** The ridge on a term, in rows' worth of its variance, where maximum likelihood would be wild. */
const PRIOR_ROWS = 1
const MOST_TERMS = 2000

/** The baseline hazards of a Cox fit, under their strata's names. */
export function hazardsOf(data: Dataset, family: Family, eta: Float64Array): Law['hazards'] {
  const observations = observationsOf(data, data.responses[0], family)
  return baselineHazard(observations, eta, family.spec.options).map(({ stratum, ...steps }) => ({
    ...(data.strata && { stratum: data.strata.levels?.[stratum] ?? String(stratum) }),
    ...steps,
  }))
}

function fitResponse(
  data: Dataset,
  m: number,
  terms: readonly Float64Array[],
  family: Family,
): Equations {
  const observations = observationsOf(data, data.responses[m], family)
  const offset = data.offset?.values
  const plain =
    2 * terms.length < data.rowCount ? fitGlm(family, observations, terms, { offset }) : undefined
  const noise = family.isQuadratic ? varianceOf(observations.y) : 1
  const ridge = () => terms.map((term) => (PRIOR_ROWS * varianceOf(term)) / noise)
  const fit =
    plain && !plain.isSeparated
      ? plain
      : fitGlm(family, observations, terms, {
          offset,
          ridge: ridge(),
          holdShape: family.isQuadratic,
        })
  // Akaike's final prediction error: what the estimates' own errors add to a new row's.
  const inflation = fit === plain ? (data.rowCount + fit.rank) / (data.rowCount - fit.rank) : 1
  const isGaussian = family.spec.name === 'gaussian'
  const unbias = isGaussian ? Math.sqrt((inflation + 1) / 2) : 1
  const { intercepts, slopes } = fit.standardErrors
  return {
    intercepts: fit.intercepts,
    coefficients: fit.slopes,
    standardErrors: slopes.map((each, k) =>
      [intercepts[k], ...each].map((error) => unbias * error || null),
    ),
    laws: [
      {
        family: family.spec,
        shape: isGaussian ? [fit.shape[0] * inflation] : fit.shape,
        ...(observations.levels && { classes: observations.levels }),
        ...(data.event && { hazards: hazardsOf(data, family, fit.eta) }),
      },
    ],
  }
}

/** Squared error for plain numbers, so that a straight line stays straight; otherwise what the response calls for. */
function plainFamily(data: Dataset, m: number): Family {
  const called = familyFor(data, data.responses[m])
  return called.isCategorical || data.event || data.offset ? called : gaussian()
}

/** Maximum likelihood on some terms, with a light ridge where they are too many or separate the classes. */
export function fitRegression(
  prepared: Prepared,
  expansions: readonly Expansion[],
  family?: Family,
): RegressionModel {
  const { data } = prepared
  const count = sum(expansions.map(({ names }) => names.length))
  if (count > MOST_TERMS)
    throw new InputError(`${count} terms are too many to refit; the limit is ${MOST_TERMS}.`)
  const terms = writeTerms(expansions, data.rowCount)
  const fits = data.responses.map((_, m) =>
    fitResponse(data, m, terms, family ?? plainFamily(data, m)),
  )
  return regressionModel(prepared, expansions, {
    intercepts: fits.flatMap((fit) => fit.intercepts),
    coefficients: fits.flatMap((fit) => fit.coefficients),
    standardErrors: fits.flatMap((fit) => fit.standardErrors ?? []),
    laws: fits.flatMap((fit) => fit.laws),
  })
}

/** A Selection's own Model, or else a regression on the columns that it selected. */
export function toModel(
  selection: Pick<Selection, 'selected'> & { model?: unknown },
  given: DataInput,
): Model {
  const own = heldModel(selection.model)
  if (isModel(own)) return own
  const input = datasetOf(given)
  const { sparse, ...rest } = input
  const chosen = new Set(selection.selected)
  const places = sparse?.names.flatMap((name, j) => (chosen.has(name) ? j : [])) ?? []
  const predictors = [
    ...input.predictors.filter(({ name }) => chosen.has(name)),
    ...(sparse ? denseColumns(sparse, input.rowCount, places) : []),
  ]
  const prepared = { ...prepare({ ...rest, predictors }), input }
  const { data } = prepared
  return fitRegression(
    prepared,
    data.predictors.map((column) => expand(plainBasis(column), [column], data.weights)),
  )
}
