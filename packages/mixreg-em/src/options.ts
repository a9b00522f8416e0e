import {
  type BareCriterion,
  checkChoice,
  checkNumber,
  checkOptionNames,
  InputError,
  toCriterion,
} from '@vs/core'
import { type ComponentOptions, checkComponent } from './components/choose'
import { glmComponent } from './components/glm'
import { type CurveOptions, checkCurveOptions } from './curves/projection'
import { MOST_GROUPS } from './data/frame'
import type { StudyOptions } from './data/prepare'
import { type NoiseRange, PARTS, type Part } from './data/study'

/** The paper's procedure tries every K, so its default range cannot grow. */
const PAPER_GROUPS = 5

const NOISE_RANGES = {
  auto: { heavyTails: 'maybe', factors: 'maybe' },
  gaussian: { heavyTails: 'never', factors: 'never' },
  student: { heavyTails: 'always', factors: 'never' },
  correlated: { heavyTails: 'never', factors: 'always' },
  'student-correlated': { heavyTails: 'always', factors: 'always' },
} satisfies Record<string, NoiseRange>

export type NoiseName = keyof typeof NOISE_RANGES

export interface MixtureOptions extends StudyOptions, ComponentOptions, CurveOptions {
  /** K, or its least and greatest values; by default from 1 until the criterion turns. */
  readonly clusters?: number | readonly [number, number]
  /** `full` by default. `lasso` keeps the paper's collection: the supports on the penalised path. */
  readonly search?: 'full' | 'lasso'
  /** `auto` by default, which lets the criterion choose. `gaussian` is the paper's, and `lasso`'s default. */
  readonly noise?: NoiseName
  /** `guardedSlope()` by default. */
  readonly criterion?: BareCriterion
  /** The parts of the default search to switch off. */
  readonly without?: Part | readonly Part[]
  /** Switches them all off: straight lines on the responses' own scales, nothing shared and no gate. */
  readonly plain?: boolean
}

export const STUDY_OPTIONS = [
  'intercept',
  'force',
  'membership',
  'bounds',
  'clusters',
  'noise',
  'family',
]

export const checkGroups = (value: unknown, least = 1) =>
  checkNumber('clusters', value, { integer: true, min: least, max: MOST_GROUPS })

export function checkStudyOptions({
  intercept = true,
  force,
  membership,
  bounds,
  family,
}: StudyOptions): void {
  if (family !== undefined) glmComponent({ family })
  if (typeof intercept !== 'boolean') throw new InputError('intercept must be true or false.')
  for (const [name, patterns] of Object.entries({ force, membership })) {
    if ([patterns ?? []].flat().some((pattern) => typeof pattern !== 'string')) {
      throw new InputError(`${name} must be a column's name or a list of names.`)
    }
  }
  if (bounds === undefined) return
  if (typeof bounds !== 'object' || bounds === null) {
    throw new InputError(
      'bounds must be an object, such as { "coefficient": 10, "variance": [0.1, 4] }.',
    )
  }
  checkOptionNames('bounds', bounds, ['coefficient', 'variance'])
  if (bounds.coefficient !== undefined)
    checkNumber('bounds.coefficient', bounds.coefficient, { above: 0 })
  if (bounds.variance === undefined) return
  const least = checkNumber('bounds.variance[0]', bounds.variance?.[0], { above: 0 })
  checkNumber('bounds.variance[1]', bounds.variance[1], { min: least })
}

/** The kinds of noise that a name allows. Theorem 4.1's bounds are on the Gaussian model alone. */
export function noiseRangeOf(
  name: NoiseName | undefined,
  isPapers: boolean,
  options: StudyOptions,
) {
  const fallback = isPapers || options.bounds ? 'gaussian' : 'auto'
  const noise = checkChoice('noise', name ?? fallback, Object.keys(NOISE_RANGES) as NoiseName[])
  if (options.bounds && noise !== 'gaussian') throw new InputError('bounds needs noise "gaussian".')
  return NOISE_RANGES[noise]
}

/** The paper's search, its bounds and its model without intercepts are plain. A named noise is neither skewed nor uneven. */
function partsOf(options: MixtureOptions, needsGaussian: boolean): Part[] {
  const { plain = false, without = [], noise = 'auto', component } = options
  if (typeof plain !== 'boolean') throw new InputError('plain must be true or false.')
  const off = [without].flat().map((part) => checkChoice('without', part, PARTS))
  if (noise !== 'auto') off.push('skew', 'spread')
  if (needsGaussian || component) off.push('families', 'intercepts')
  if (typeof component === 'object' && !component.canShare) off.push('shrinkage')
  const isPlain =
    plain || options.search === 'lasso' || options.bounds || options.intercept === false
  return isPlain ? [] : PARTS.filter((part) => !off.includes(part))
}

export function settingsOf(owner: string, options: MixtureOptions) {
  checkOptionNames(owner, options, [
    ...STUDY_OPTIONS,
    'search',
    'criterion',
    'without',
    'plain',
    'component',
    'curves',
    'wavelet',
  ])
  checkStudyOptions(options)
  checkCurveOptions(options)
  const search = checkChoice('search', options.search ?? 'full', ['full', 'lasso'])
  const { clusters = [1, search === 'lasso' ? PAPER_GROUPS : MOST_GROUPS], criterion } = options
  const [first, last] = Array.isArray(clusters) ? clusters : [clusters, clusters]
  const leastGroups = checkGroups(first)
  const needsGaussian =
    owner === 'lasso-rank' ||
    search === 'lasso' ||
    options.bounds !== undefined ||
    (options.noise ?? 'auto') !== 'auto'
  checkComponent(options, needsGaussian)
  if (criterion !== undefined && typeof criterion?.choose !== 'function') {
    throw new InputError('criterion must be a Criterion, such as bic() from @vs/slope-heuristic.')
  }
  return {
    leastGroups,
    mostGroups: checkGroups(last, leastGroups),
    search,
    noise: noiseRangeOf(options.noise, search === 'lasso', options),
    parts: partsOf(options, needsGaussian),
    needsGaussian,
    criterion: criterion && toCriterion(criterion),
  }
}
