import {
  checkNumber,
  checkOptionNames,
  createRandom,
  type Dataset,
  DEFAULT_SEED,
  type Groups,
  InputError,
  type Random,
  type Warning,
} from '@vs/core'
import { range } from '@vs/core/numeric'
import { type Frame, frameOf } from './data/frame'
import { prepare, type Rows, type StudyOptions } from './data/prepare'
import type { Structure } from './em/component'
import { expect } from './em/loop'
import { noticesOf, outliersOf } from './explain/findings'
import { informationOf } from './explain/information'
import { inOrder, modelOf } from './model/from-fit'
import { groupsOf, sharesOf } from './model/groups'
import type { MixtureModel } from './model/mixture'
import {
  checkGroups,
  checkResponseCount,
  checkStudyOptions,
  type NoiseName,
  noiseRangeOf,
  STUDY_OPTIONS,
} from './options'
import { polish } from './search/choose'
import { byMerit, type Fit, fitFromMemberships, fitOneGroup, NO_PARAMETERS } from './search/fit'
import { simplestNoise } from './search/moves'
import { bestPenalisedFit } from './search/path'
import { groundOf, runStart } from './search/starts'
import { simplestStructure } from './search/structure'

/** So many of the best starts are run to convergence. */
const FINALISTS = 3
const OWN_OPTIONS = ['lambda', 'starts', 'labels', 'iterations', 'seed']

export interface FitOptions extends StudyOptions {
  /** K */
  readonly clusters: number
  /** Gaussian by default. Correlated noise has one factor, or any covariance for up to three responses. */
  readonly noise?: Exclude<NoiseName, 'auto'>
  /** λ: with it, minimises −ℓ/n + λ Σ_k ‖β_k/σ_k‖₁ on standardised predictors, for Gaussian noise. */
  readonly lambda?: number
  /** 16 by default. */
  readonly starts?: number
  /** Each row's first group, from 1, in place of the starts. */
  readonly labels?: ArrayLike<number | null>
  /** With `labels`: run exactly this many EM iterations, not until convergence. */
  readonly iterations?: number
  readonly seed?: number
}

export interface MixtureFit extends Groups {
  readonly model: MixtureModel
  readonly converged: boolean
  readonly warnings: readonly Warning[]
}

/** Adds one group at a time, each from the best of several starts. */
function fitFromStarts(frame: Frame, structure: Structure, starts: number, random: Random) {
  const { groups } = structure
  let parent: Fit | undefined = polish(frame, fitOneGroup(frame, { ...structure, groups: 1 }))
  while (parent && parent.structure.groups < groups) {
    const ground = groundOf(frame, parent)
    const ends: Fit[] = range(starts).flatMap(
      (turn) => runStart(frame, { ...ground, turn, patience: 0 }, random) ?? [],
    )
    const finalists = ends.sort(byMerit).slice(0, FINALISTS)
    parent = finalists.map((fit) => polish(frame, fit)).sort(byMerit)[0]
  }
  return parent
}

function fitFromLabels({ study, rows }: Rows, structure: Structure, options: FitOptions) {
  const frame = frameOf(study)
  const limits = { integer: true, min: 1, max: structure.groups }
  for (const [index, row] of rows.entries()) {
    const label = checkNumber(`The label of row ${row + 1}`, options.labels?.[row], limits)
    frame.memberships.column(label - 1)[index] = study.weights[index]
  }
  const iterations = checkNumber('iterations', options.iterations ?? 1, { integer: true, min: 1 })
  const fit = fitFromMemberships(frame, structure, NO_PARAMETERS, { iterations, tolerance: -1 })
  return fit && options.iterations === undefined ? polish(frame, fit) : fit
}

function checkOptions(options: FitOptions, responses: number) {
  checkOptionNames('fitMixture', options, [...STUDY_OPTIONS, ...OWN_OPTIONS])
  checkStudyOptions(options)
  const allowed = noiseRangeOf(options.noise, true, options)
  checkResponseCount(allowed, responses)
  const { lambda, labels, bounds, iterations, noise = 'gaussian' } = options
  if (lambda !== undefined && (labels || bounds || noise !== 'gaussian')) {
    throw new InputError('lambda goes with Gaussian noise, and with neither labels nor bounds.')
  }
  if (iterations !== undefined && !labels) throw new InputError('iterations needs labels.')
  return {
    groups: checkGroups(options.clusters),
    starts: checkNumber('starts', options.starts ?? 16, { integer: true, min: 1 }),
    lambda: lambda === undefined ? lambda : checkNumber('lambda', lambda, { min: 0 }),
    noise: simplestNoise(allowed, responses),
  }
}

/** One mixture of regressions on all the predictors: by maximum likelihood, or ℓ₁-penalised. */
export function fitMixture(data: Dataset, options: FitOptions): MixtureFit {
  const { groups, starts, lambda, noise } = checkOptions(options, data.responses.length)
  const cleaned = prepare(data, groups, options).all
  const all = range(cleaned.study.variables.length)
  const study = lambda === undefined ? { ...cleaned.study, forced: all } : cleaned.study
  const prepared = { ...cleaned, study }
  const frame = frameOf(study)
  const structure = { ...simplestStructure(study), groups, noise }
  const random = createRandom(options.seed ?? DEFAULT_SEED, 'fit')
  let found: Fit | undefined
  if (lambda !== undefined)
    found = bestPenalisedFit(frame, { groups, lambda, starts, tolerance: 1e-7 }, random)
  else if (options.labels) found = fitFromLabels(prepared, structure, options)
  else found = fitFromStarts(frame, structure, starts, random)
  if (!found) throw new InputError(`Too few rows for ${groups} groups on ${all.length} predictors.`)

  const fit = inOrder(study, found)
  const model = modelOf(prepared, fit, lambda === undefined ? informationOf(frame, fit) : undefined)
  const notices = noticesOf(prepared, fit, outliersOf(prepared, fit))
  expect(frame, fit)
  return {
    model,
    ...groupsOf(data.rowCount, prepared.rows, sharesOf(frame, groups)),
    converged: fit.converged,
    warnings: [...prepared.warnings, ...notices],
  }
}
