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
import { type Frame, frameOf } from './data/frame'
import { prepare, type StudyOptions } from './data/prepare'
import type { Noise } from './em/component'
import { expect } from './em/loop'
import { noticesOf, outliersOf } from './explain/findings'
import { informationOf } from './explain/information'
import { inOrder, modelOf } from './model/from-fit'
import { groupsOf, sharesOf } from './model/groups'
import type { MixtureModel } from './model/mixture'
import { range } from './numbers'
import {
  checkGroups,
  checkResponseCount,
  checkStudyOptions,
  type NoiseName,
  noiseRangeOf,
  STUDY_OPTIONS,
} from './options'
import { polish } from './search/choose'
import { byMerit, type Fit, fitOneGroup } from './search/fit'
import { leadsOf } from './search/leads'
import { simplestNoise } from './search/moves'
import { bestPenalisedFit } from './search/path'
import { runStart } from './search/starts'
import { simplestStructure } from './search/structure'

/** So many of the best starts are run to convergence. */
const FINALISTS = 3

export interface FitOptions extends StudyOptions {
  /** K */
  readonly clusters: number
  /** Gaussian by default. Correlated noise has one factor. */
  readonly noise?: Exclude<NoiseName, 'auto'>
  /** λ: with it, minimises −ℓ/n + λ Σ_k ‖β_k/σ_k‖₁ on standardised predictors, for Gaussian noise. */
  readonly lambda?: number
  /** 16 by default. */
  readonly starts?: number
  readonly seed?: number
}

export interface MixtureFit extends Groups {
  readonly model: MixtureModel
  readonly converged: boolean
  readonly warnings: readonly Warning[]
}

/** Adds one group at a time, each from the best of several starts. */
function plainFit(frame: Frame, groups: number, noise: Noise, starts: number, random: Random) {
  let parent: Fit | undefined = polish(
    frame,
    fitOneGroup(frame, { ...simplestStructure(frame.study), noise }),
  )
  while (parent && parent.structure.groups < groups) {
    const ground = { parent, leads: leadsOf(frame, parent), patience: 0 }
    const ends: Fit[] = range(starts).flatMap(
      (turn) => runStart(frame, { ...ground, turn }, random) ?? [],
    )
    const finalists = ends.sort(byMerit).slice(0, FINALISTS)
    parent = finalists.map((fit) => polish(frame, fit)).sort(byMerit)[0]
  }
  return parent
}

/** One mixture of regressions on all the predictors: by maximum likelihood, or ℓ₁-penalised. */
export function fitMixture(data: Dataset, options: FitOptions): MixtureFit {
  checkOptionNames('fitMixture', options, [...STUDY_OPTIONS, 'lambda', 'starts', 'seed'])
  checkStudyOptions(options)
  const groups = checkGroups(options.clusters)
  const starts = checkNumber('starts', options.starts ?? 16, { integer: true, min: 1 })
  const allowed = noiseRangeOf(options.noise, true, options)
  checkResponseCount(allowed, data.responses.length)
  const isPlain = options.lambda === undefined
  if (!isPlain && (options.bounds || (options.noise ?? 'gaussian') !== 'gaussian')) {
    throw new InputError('lambda goes with Gaussian noise and no bounds.')
  }
  const prepared = prepare(data, groups, options)
  const { variables, forced } = prepared.study
  const study = { ...prepared.study, forced: isPlain ? range(variables.length) : forced }
  const frame = frameOf(study)
  const random = createRandom(options.seed ?? DEFAULT_SEED, 'fit')
  const lambda = checkNumber('lambda', options.lambda ?? 0, { min: 0 })
  const found = isPlain
    ? plainFit(frame, groups, simplestNoise(allowed), starts, random)
    : bestPenalisedFit(frame, { groups, lambda, starts, tolerance: 1e-7 }, random)
  if (!found)
    throw new InputError(`Too few rows for ${groups} groups on ${variables.length} predictors.`)

  const whole = { ...prepared, study }
  const fit = inOrder(study, found)
  const model = modelOf(whole, fit, isPlain ? informationOf(frame, fit) : undefined)
  const notices = noticesOf(whole, fit, outliersOf(whole, fit))
  expect(frame, fit)
  return {
    model,
    ...groupsOf(data.rowCount, prepared.rows, sharesOf(frame, groups)),
    converged: fit.converged,
    warnings: [...prepared.warnings, ...notices],
  }
}
