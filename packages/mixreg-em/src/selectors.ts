import {
  type Context,
  checkpoint,
  createSpec,
  type Dataset,
  InputError,
  type Selection,
  type Selector,
} from '@vs/core'
import { guardedSlope } from '@vs/slope-heuristic'
import { frameOf } from './data/frame'
import { type Prepared, prepare } from './data/prepare'
import { expect } from './em/loop'
import { doubtsOf, missedGroup } from './explain/doubts'
import { noticesOf, outliersOf } from './explain/findings'
import { informationOf, NO_STANDARD_ERRORS } from './explain/information'
import { plotsOf } from './explain/plots'
import { rivalsOf } from './explain/rivals'
import {
  coefficientsTable,
  equationsTable,
  groupsTable,
  membershipTable,
  rivalsTable,
  variablesTable,
} from './explain/tables'
import { describeNoise, evidenceOf, summarise } from './explain/words'
import { inOrder, modelOf } from './model/from-fit'
import { groupsOf, likeliest, sharesOf } from './model/groups'
import type { MixtureModel } from './model/mixture'
import { checkResponseCount, type MixtureOptions, settingsOf } from './options'
import { type Chosen, choose } from './search/choose'
import type { StartCount } from './search/explorer'
import { fullSearch } from './search/full-search'
import { lassoSearch } from './search/lasso-search'
import type { Procedure } from './search/plan'
import { settle } from './search/settle'

/** The chosen mixture, and what was learnt on the way to it. */
export interface ChosenMixture extends MixtureModel {
  /** The kind of noise, in words. */
  readonly noise: string
  /** The rows, from 1, that lie far from every group; the farthest first. */
  readonly outliers: readonly number[]
  /** Whether EM met its tolerance within its budget. */
  readonly converged: boolean
  /** The starts for the chosen K. One group needs none. */
  readonly starts?: StartCount
}

async function search(
  procedure: Procedure,
  options: MixtureOptions,
  data: Dataset,
  context: Context,
) {
  const { leastGroups, mostGroups, search: kind, noise } = settingsOf('the mixture', options)
  const report = (fraction: number, stage: string) => context.onProgress?.({ fraction, stage })
  await checkpoint(context.signal)
  checkResponseCount(noise, data.responses.length)
  const prepared = prepare(data, mostGroups, options)
  const run = kind === 'full' ? fullSearch : lassoSearch
  const { fits, startCounts } = await run(
    prepared.study,
    { leastGroups, procedure, noise },
    context,
    report,
  )
  report(0.95, 'choosing')
  await checkpoint(context.signal)
  const chosen = choose(prepared.study, fits, leastGroups, options.criterion ?? guardedSlope())
  return { prepared, chosen, starts: startCounts.get(chosen.fit.structure.groups) }
}

function selectionOf(
  prepared: Prepared,
  chosen: Chosen,
  starts?: StartCount,
): Selection<ChosenMixture> {
  const settled = settle(prepared, chosen.fit)
  const { data } = settled
  const { study, input, rows } = data
  const { candidates, choice } = chosen
  const frame = frameOf(study)
  const fit = inOrder(study, settled.fit)
  const information = informationOf(frame, fit)
  const model = modelOf(data, fit, information)
  const evidence = evidenceOf(
    model,
    study.forced.map((variable) => study.variables[variable].name),
  )
  const outliers = outliersOf(data, fit)
  expect(frame, fit)
  const shares = sharesOf(frame, fit.sizes.length)
  const labels = likeliest(shares)
  const rival = rivalsOf(frameOf(prepared.study), chosen.fit)
  const doubts = [
    ...doubtsOf(study, fit, labels, rival, information),
    ...missedGroup(study, fit, outliers.length),
  ]
  const plots = plotsOf(frame, fit, shares, labels)
  const selected = new Set(evidence.map(({ name }) => name))
  return {
    selected: model.predictors.map(({ name }) => name).filter((name) => selected.has(name)),
    evidence,
    model: {
      ...model,
      noise: describeNoise(fit.structure),
      outliers,
      converged: fit.converged,
      ...(starts && { starts }),
    },
    summary: [
      summarise(model, evidence, input.predictors.length),
      ...doubts.map(({ message }) => message),
    ].join(' '),
    candidates,
    choice,
    groups: groupsOf(input.rowCount, rows, shares),
    views: [
      groupsTable(model, shares, labels),
      ...membershipTable(model),
      ...variablesTable(evidence),
      ...plots.groups,
      ...plots.coefficients,
      equationsTable(model),
      ...coefficientsTable(model),
      ...plots.checks,
      rivalsTable(study, chosen),
    ],
    warnings: [
      ...data.warnings,
      ...doubts,
      ...noticesOf(data, fit, outliers),
      ...(information ? [] : [NO_STANDARD_ERRORS]),
      ...chosen.warnings,
      ...choice.warnings,
    ],
  }
}

function mixtureSelector(
  procedure: Procedure,
  options: MixtureOptions,
): Selector<Dataset, ChosenMixture> {
  const name = `lasso-${procedure}`
  settingsOf(name, options)
  if (procedure === 'rank' && options.bounds?.coefficient !== undefined) {
    throw new InputError('bounds.coefficient applies to Lasso-MLE only.')
  }
  return {
    spec: createSpec(name, options),
    async select(data, context = {}) {
      const { prepared, chosen, starts } = await search(procedure, options, data, context)
      const selection = selectionOf(prepared, chosen, starts)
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
  data: Dataset,
  options: CollectionOptions = {},
  context: Context = {},
) {
  const { procedure = 'auto', ...rest } = options
  const { prepared, chosen } = await search(procedure, rest, data, context)
  return {
    models: chosen.fits.map((fit) => modelOf(prepared.all, inOrder(prepared.study, fit))),
    candidates: chosen.candidates,
    sample: chosen.sample,
  }
}

export const selectors = { 'lasso-auto': lassoAuto, 'lasso-mle': lassoMle, 'lasso-rank': lassoRank }
