import type { Selection } from '@vs/core'
import { byName, denseColumns } from '@vs/core/columns'
import { sum } from '@vs/core/numeric'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import { expand, type Prepared, plainBasis } from '@vs/design'
import { fitRegression } from '@vs/models'
import { standardizedEffects } from '../path/effects'
import { isNarrow } from '../path/maximum-likelihood'
import { type LassoModel, toModel } from '../path/model'
import { meanSquares, predictorOf } from '../path/predictor'
import type { LassoPath } from '../path/result'
import { coefficientView, effectViews } from '../views/coefficients'
import { pathViews } from '../views/path'
import type { CrossValidation } from './cross-validation'
import type { ChosenFit } from './rules'

export interface LassoSelection extends Selection<LassoModel> {
  readonly path: LassoPath
  /** The chosen λ. A criterion chooses a support instead, and its model is an unpenalised refit. */
  readonly lambda?: number
  readonly crossValidation?: CrossValidation
}

/** A plain refit gets standard errors, and its text columns a reference level. */
function refittedModel(prepared: Prepared, { problem, fit }: ChosenFit): LassoModel {
  const { terms, data, family } = problem
  const { predictors, sparse, rowCount, weights } = data
  const owners = [...new Set(fit.active.map((term) => terms.owners[term]))].sort((a, b) => a - b)
  const expansions = owners.map((j) => {
    const [column] =
      sparse && j >= predictors.length
        ? denseColumns(sparse, rowCount, [j - predictors.length])
        : [predictors[j]]
    return terms.expansions.get(j) ?? expand(plainBasis(column), [column], weights)
  })
  return fitRegression(prepared, expansions, family)
}

function modelOfChoice(prepared: Prepared, chosen: ChosenFit): LassoModel {
  const { problem, path, fit, lambda, crossValidation } = chosen
  const { data, intercept, likelihood, responseScales } = problem
  const isPlain = intercept && !data.subject && !data.time && 2 * fit.active.length < data.rowCount
  if (lambda === undefined && isPlain && isNarrow(problem, fit.active.length))
    return refittedModel(prepared, chosen)
  if (!crossValidation || likelihood) return toModel(prepared, problem, fit)
  const heldOut = crossValidation.errors[path.steps.findIndex((step) => step.lambda === lambda)]
  const squares = meanSquares(data, predictorOf(problem, fit))
  const fitted = sum(squares.map((each, m) => each / responseScales[m] ** 2))
  return toModel(prepared, problem, fit, fitted > 0 ? heldOut / fitted : 1)
}

export function describe(prepared: Prepared, chosen: ChosenFit): LassoSelection {
  const {
    problem,
    fit,
    how,
    views,
    warnings = [],
    path,
    lambda,
    crossValidation,
    candidates,
    choice,
  } = chosen
  const model = modelOfChoice(prepared, chosen)
  const effects = Array.from(standardizedEffects(path, fit), ([name, effect]) => ({ name, effect }))
  effects.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect) || byName(a, b))
  const evidence = effects.map(({ name, effect }) => ({
    name,
    strength: Math.abs(effect),
    detail: `standardised effect ${formatNumber(effect)}`,
  }))
  const selected = evidence.map(({ name }) => name)
  const names = selected.length > 0 ? `: ${listNames(selected)}` : ''
  const kind = problem.likelihood ? ` for a ${problem.family.spec.name} model` : ''
  // A refit's separation is its own: the end of the path says nothing of it.
  const ofPath = path.warnings.filter(({ code }) => code !== 'separation' || lambda !== undefined)
  return {
    path,
    ...(lambda !== undefined && { lambda }),
    ...(crossValidation && { crossValidation }),
    ...(choice && { candidates, choice }),
    selected,
    evidence,
    model,
    warnings: [...warnings, ...ofPath],
    summary: `Selected ${selected.length} of ${countOf(problem.data.predictorNames.length, 'predictor')}${kind} ${how}${names}.`,
    views: [
      coefficientView(model, selected),
      ...effectViews(effects),
      ...pathViews(path, selected, lambda),
      ...views,
    ],
  }
}
