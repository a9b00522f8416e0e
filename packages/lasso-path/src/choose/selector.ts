import {
  type Context,
  createSpec,
  type DataInput,
  type Dataset,
  type Family,
  modulesOf,
  type Selector,
  toCriterion,
} from '@vs/core'
import { findRelatedRows, sampleWarnings } from '@vs/design'
import { familyFor } from '@vs/families'
import { guardedSlope } from '@vs/slope-heuristic'
import type { LassoModel } from '../path/model'
import type { PathOptions } from '../path/options'
import { pose } from '../path/pose'
import { prepareForLasso } from '../path/prepare'
import type { Problem } from '../path/problem'
import { byCriterion, type CriterionRule } from './by-criterion'
import { bySubsetSize } from './by-subset-size'
import { cappedSubsamples } from './capped-subsamples'
import { compareCountFamilies, isForCounts, withCeiling } from './count-family'
import { describe, type LassoSelection } from './describe'
import { allowForRelatedRows, residualsOf } from './related'
import { byCrossValidation, byLastStep, type ChosenFit } from './rules'
import { checkLassoOptions, type LassoOptions } from './selector-options'
import { mindSmallEffects } from './small-effects'
import { type PreparedRows, placesIn, selectOn } from './subsamples'

export interface LassoSelector extends Selector<DataInput, LassoModel> {
  select(input: DataInput, context?: Context): Promise<LassoSelection>
}

const calledFor = (data: Dataset) =>
  data.responses.length === 1 ? familyFor(data, data.responses[0]) : undefined

async function chooseByCriterion(
  prepared: PreparedRows,
  options: PathOptions,
  detected: Family | undefined,
  given: CriterionRule & { readonly isDefault: boolean },
  context: Context,
): Promise<ChosenFit> {
  const { sample } = prepared
  const { size, weights } = sample
  const data = {
    ...prepared.data,
    warnings: [...prepared.data.warnings, ...sampleWarnings({ data: prepared.data, sample })],
  }
  const rule = { ...given, weights }
  const chooseWith = (family = options.family) =>
    byCriterion(pose(data, { ...options, family }), options, rule, context)
  const first = await chooseWith(detected)
  const plain = isForCounts(detected) ? await compareCountFamilies(first, chooseWith) : first
  const chosen = await allowForRelatedRows(plain, (problem) =>
    byCriterion(problem, options, rule, context),
  )
  const isBounded = (options.maxVariables ?? options.lambdas) !== undefined
  return isBounded || chosen !== plain
    ? chosen
    : mindSmallEffects(chosen, options, { rows: size, mayReplace: given.isDefault }, context)
}

/** Deals the folds again if the residuals show that rows on both sides of them are related. */
async function chooseByFolds(problem: Problem, validate: (problem: Problem) => Promise<ChosenFit>) {
  const { data, warnings } = problem
  const chosen = await validate(problem)
  if (!data.identifiers?.length) return chosen
  const sparsest = chosen.path.steps[chosen.crossValidation?.sparsest ?? 0]
  const related = findRelatedRows(data, residualsOf(problem, sparsest))?.data
  if (!related) return chosen
  return validate({
    ...problem,
    data: related,
    warnings: [...warnings, ...related.warnings.slice(data.warnings.length)],
  })
}

/**
 * Selects the variables of a generalised linear model along the lasso path. Missing cells are
 * filled in, and several responses are standardised, so that no choice of units changes the answer.
 */
export function lasso(options: LassoOptions = {}): LassoSelector {
  const rule = checkLassoOptions(options)
  const {
    rule: _,
    criterion,
    prune = true,
    wholePath = false,
    folds,
    subsetSize = 0,
    detectFamily = !options.lambdas,
    ...given
  } = options
  const criterionRule = {
    criterion: criterion ? toCriterion(criterion) : guardedSlope(),
    isDefault: !criterion,
    prune,
    wholePath,
  }
  const detect = ({ data }: PreparedRows) =>
    detectFamily && !given.family ? calledFor(data) : undefined
  function choose(
    prepared: PreparedRows,
    detected: Family | undefined,
    path: PathOptions,
    context: Context,
  ): Promise<ChosenFit> {
    if (rule === 'criterion')
      return chooseByCriterion(prepared, path, detected, criterionRule, context)
    const problem = pose(prepared.data, { ...path, family: path.family ?? detected })
    if (rule === 'last') return byLastStep(problem, path, context)
    if (rule === 'subset') return bySubsetSize(problem, path, subsetSize, context)
    return chooseByFolds(problem, (each) => byCrossValidation(each, path, folds, rule, context))
  }
  return {
    spec: createSpec('lasso', options),
    modules: modulesOf(options),
    async select(input, context = {}) {
      const { prepared, options: path } = prepareForLasso(input, given, !given.lambdas)
      const detected = detect(prepared)
      const chosen = await choose(prepared, detected, path, context)
      const selection = describe(prepared, chosen)
      return detected
        ? { ...selection, model: withCeiling(selection.model, chosen.problem) }
        : selection
    },
    resampler(data) {
      const { prepared, options: path } = prepareForLasso(data, given, !given.lambdas)
      const [detected, placesOf] = [detect(prepared), placesIn(prepared)]
      const family = path.family ?? detected
      const capped =
        rule === 'last'
          ? cappedSubsamples(pose(prepared.data, { ...path, family }), path)
          : undefined
      return async (taken, context) => {
        const rows = placesOf(taken)
        return (
          capped?.(rows) ??
          selectOn(prepared.data, rows, (part) => choose(part, detected, path, context))
        )
      }
    },
  }
}
