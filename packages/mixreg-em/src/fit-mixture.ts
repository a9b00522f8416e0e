import {
  checkNumber,
  checkOptionNames,
  createRandom,
  type DataInput,
  DEFAULT_SEED,
  type Groups,
  InputError,
  type Random,
  type Warning,
} from '@vs/core'
import { range } from '@vs/core/numeric'
import { componentModels } from './components/choose'
import { type Sample, type StudyOptions, sampleOf } from './data/prepare'
import type { Structure } from './em/component'
import { posteriorOf } from './em/posterior'
import { answerOf } from './explain/answer'
import { noticesOf, outliersOf } from './explain/findings'
import { groupsOf } from './model/groups'
import type { MixtureModel } from './model/mixture'
import {
  checkGroups,
  checkStudyOptions,
  type NoiseName,
  noiseRangeOf,
  STUDY_OPTIONS,
} from './options'
import { polish } from './search/choose'
import { byMerit, type Fit, fitFrom, fitOneGroup, searchOf } from './search/fit'
import { assign } from './search/partitions'
import { bestPenalisedFit } from './search/path'
import type { Search } from './search/size'
import { groundOf, runStart } from './search/starts'
import { simplestStructure, withGroups } from './search/structure'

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
function fitFromStarts(search: Search, structure: Structure, starts: number, random: Random) {
  let parent: Fit | undefined = polish(
    search,
    fitOneGroup(search, withGroups(search.study, structure, 1)),
  )
  while (parent && parent.structure.groups < structure.groups) {
    const ground = groundOf(search, parent)
    const ends: Fit[] = range(starts).flatMap(
      (turn) =>
        search.frame.scoped(() => runStart(search, { ...ground, turn, patience: 0 }, random)) ?? [],
    )
    const finalists = ends.sort(byMerit).slice(0, FINALISTS)
    parent = finalists.map((fit) => polish(search, fit)).sort(byMerit)[0]
  }
  return parent
}

function fitFromLabels(
  search: Search,
  { rows }: Sample,
  structure: Structure,
  options: FitOptions,
) {
  const { frame } = search
  const limits = { integer: true, min: 1, max: structure.groups }
  const labels = new Map(
    Array.from(rows.toSorted(), (row) => [
      row,
      checkNumber(`The label of row ${row + 1}`, options.labels?.[row], limits),
    ]),
  )
  const memberships = frame.matrix(structure.groups)
  assign(frame, memberships, (index) => (labels.get(rows[index]) ?? 0) - 1, 0)
  const iterations = checkNumber('iterations', options.iterations ?? 1, { integer: true, min: 1 })
  const fit = fitFrom(search, { posterior: posteriorOf(frame, memberships) }, structure, {
    iterations,
    tolerance: -1,
  })?.fit
  return fit && options.iterations === undefined ? polish(search, fit) : fit
}

function checkOptions(options: FitOptions) {
  checkOptionNames('fitMixture', options, [...STUDY_OPTIONS, ...OWN_OPTIONS])
  checkStudyOptions(options)
  const allowed = noiseRangeOf(options.noise, true, options)
  const { lambda, labels, bounds, iterations, noise = 'gaussian' } = options
  if (lambda !== undefined && (labels || bounds || noise !== 'gaussian')) {
    throw new InputError('lambda goes with Gaussian noise, and with neither labels nor bounds.')
  }
  if (iterations !== undefined && !labels) throw new InputError('iterations needs labels.')
  return {
    groups: checkGroups(options.clusters),
    starts: checkNumber('starts', options.starts ?? 16, { integer: true, min: 1 }),
    lambda: lambda === undefined ? lambda : checkNumber('lambda', lambda, { min: 0 }),
    noise: allowed,
  }
}

/** One mixture of regressions on all the predictors: by maximum likelihood, or ℓ₁-penalised. */
export function fitMixture(data: DataInput, options: FitOptions): MixtureFit {
  const { groups, starts, lambda, noise } = checkOptions(options)
  const sample = sampleOf(data, options, [], noise)
  const all = range(sample.study.columns.length)
  const study = lambda === undefined ? { ...sample.study, forced: all } : sample.study
  const search = searchOf(study, {
    models: componentModels(
      study,
      { family: options.family, needsGaussian: Boolean(lambda ?? options.noise ?? options.bounds) },
      groups,
    ),
  })
  const structure = withGroups(study, simplestStructure(study, search.models), groups)
  const random = createRandom(options.seed ?? DEFAULT_SEED, 'fit')
  let found: Fit | undefined
  if (lambda !== undefined)
    found = bestPenalisedFit(search, { groups, lambda, starts, tolerance: 1e-7 }, random)
  else if (options.labels) found = fitFromLabels(search, sample, structure, options)
  else found = fitFromStarts(search, structure, starts, random)
  if (!found) throw new InputError(`Too few rows for ${groups} groups on ${all.length} predictors.`)

  const { model, shares, present } = answerOf(search, sample, found, lambda === undefined)
  return {
    model,
    ...groupsOf(sample.prepared.input.rowCount, sample.rows, shares),
    converged: found.converged,
    warnings: [
      ...sample.warnings,
      ...noticesOf(search, present.fit, outliersOf(search, sample, present.fit)),
    ],
  }
}
