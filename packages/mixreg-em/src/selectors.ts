import {
  type Context,
  checkpoint,
  createSpec,
  type DataInput,
  datasetOf,
  InputError,
  modulesOf,
  type Selector,
} from '@vs/core'
import { sum } from '@vs/core/numeric'
import { guardedSlope } from '@vs/slope-heuristic'
import { componentModels, components } from './components/choose'
import { mixtureFamilies as families } from './components/glm/catalog'
import { optionsForCurves, projectCurves } from './curves/projection'
import { restoreCurves } from './curves/restore'
import { sampleOf } from './data/prepare'
import { type ChosenMixture, selectionOf } from './explain/selection'
import { withBlend } from './model/blend'
import { inOrder, modelOf } from './model/from-fit'
import { models, predict } from './model/predict'
import { Terms } from './model/terms'
import { type MixtureOptions, settingsOf } from './options'
import { choose } from './search/choose'
import type { Procedure } from './search/explorer'
import { fullSearch } from './search/full-search'
import { lassoSearch } from './search/lasso-search'

async function search(
  procedure: Procedure,
  options: MixtureOptions,
  data: DataInput,
  context: Context,
) {
  const {
    leastGroups,
    mostGroups,
    search: kind,
    noise,
    parts,
    criterion,
    needsGaussian,
  } = settingsOf(`lasso-${procedure}`, options)
  const report = (fraction: number, stage: string) => context.onProgress?.({ fraction, stage })
  await checkpoint(context.signal)
  const sample = sampleOf(data, options, parts, noise)
  const competing = componentModels(sample.study, { ...options, needsGaussian }, mostGroups)
  const hasPath = competing.every(({ spec }) => spec.name === 'gaussian')
  const plan = { leastGroups, mostGroups, procedure, models: competing, criterion, hasPath }
  const explorer = await (kind === 'full' ? fullSearch : lassoSearch)(
    sample.study,
    plan,
    context,
    report,
  )
  report(0.95, 'choosing')
  await checkpoint(context.signal)
  return { sample, explorer, chosen: choose(explorer, criterion ?? guardedSlope()) }
}

function mixtureSelector(
  procedure: Procedure,
  options: MixtureOptions,
): Selector<DataInput, ChosenMixture> {
  const name = `lasso-${procedure}`
  settingsOf(name, options)
  if (procedure === 'rank' && options.bounds?.coefficient !== undefined) {
    throw new InputError('bounds.coefficient applies to Lasso-MLE only.')
  }
  return {
    spec: createSpec(name, options),
    modules: [{ models, components, families }, ...modulesOf(options)],
    async select(data, context = {}) {
      const input = datasetOf(data)
      const projection = options.curves === undefined ? undefined : projectCurves(input, options)
      const own = projection ? optionsForCurves(options, projection) : options
      const { sample, explorer, chosen } = await search(
        procedure,
        own,
        projection?.data ?? input,
        context,
      )
      const found = explorer.search.frame.scoped(() => selectionOf(sample, explorer, chosen))
      const restored = projection ? restoreCurves(found, projection, input) : found
      const trainingError = () => {
        const errors = Object.values(predict(restored.model, input).accuracy ?? {})
        return sum(errors.map(({ error }) => error ** 2)) / errors.length
      }
      const mayBlend = sample.study.parts.includes('shrinkage')
      const selection = mayBlend
        ? await withBlend(restored, input, context, trainingError)
        : restored
      context.onProgress?.({ fraction: 1, stage: 'done' })
      return selection
    },
  }
}

/** Devijver's Lasso-MLE: chooses the number of groups and each response's predictors. */
export function lassoMle(options: MixtureOptions = {}) {
  return mixtureSelector('mle', options)
}

/** Devijver's Lasso-Rank: chooses the number of groups, the predictors and each group's rank. */
export function lassoRank(options: MixtureOptions = {}) {
  return mixtureSelector('rank', options)
}

/** Lasso-MLE, with Lasso-Rank's models competing too if three or more responses share their noise. */
export function lassoAuto(options: MixtureOptions = {}) {
  return mixtureSelector('auto', options)
}

export interface CollectionOptions extends MixtureOptions {
  readonly procedure?: Procedure
}

/** Every model that a procedure chooses among, for studies of criteria and of risk. */
export async function mixtureCollection(
  data: DataInput,
  options: CollectionOptions = {},
  context: Context = {},
) {
  const { procedure = 'auto', ...rest } = options
  const { sample, explorer, chosen } = await search(procedure, rest, data, context)
  return {
    models: chosen.fits.map((fit) =>
      modelOf(
        explorer.search,
        sample,
        inOrder(explorer.search, fit),
        new Terms(sample.study, fit.structure),
      ),
    ),
    candidates: chosen.candidates,
    sample: chosen.sample,
  }
}

export const selectors = { 'lasso-auto': lassoAuto, 'lasso-mle': lassoMle, 'lasso-rank': lassoRank }
