import { type Criterion, checkChoice, checkNumber, checkOptionNames, InputError } from '@vs/core'
import type { StudyOptions } from './data/prepare'
import type { NoiseRange } from './search/moves'

export const MOST_GROUPS = 30

const NOISE_RANGES = {
  auto: { heavyTails: 'maybe', factors: 'maybe' },
  gaussian: { heavyTails: 'never', factors: 'never' },
  student: { heavyTails: 'always', factors: 'never' },
  correlated: { heavyTails: 'never', factors: 'always' },
  'student-correlated': { heavyTails: 'always', factors: 'always' },
} satisfies Record<string, NoiseRange>

export type NoiseName = keyof typeof NOISE_RANGES

export interface MixtureOptions extends StudyOptions {
  /** K, or its least and greatest values; [1, 5] by default. */
  readonly clusters?: number | readonly [number, number]
  /** `full` by default. `lasso` keeps the paper's collection: the supports on the penalised path. */
  readonly search?: 'full' | 'lasso'
  /** `auto` by default, which lets the criterion choose. `gaussian` is the paper's, and `lasso`'s default. */
  readonly noise?: NoiseName
  /** `guardedSlope()` by default. */
  readonly criterion?: Criterion
}

export const STUDY_OPTIONS = ['intercept', 'force', 'membership', 'bounds', 'clusters', 'noise']

export const checkGroups = (value: unknown, least = 1) =>
  checkNumber('clusters', value, { integer: true, min: least, max: MOST_GROUPS })

export function checkStudyOptions({
  intercept = true,
  force,
  membership,
  bounds,
}: StudyOptions): void {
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

export function checkResponseCount({ factors }: NoiseRange, responses: number): void {
  if (factors === 'always' && responses < 2) {
    throw new InputError('noise: correlated noise needs at least two responses.')
  }
}

export function settingsOf(owner: string, options: MixtureOptions) {
  checkOptionNames(owner, options, [...STUDY_OPTIONS, 'search', 'criterion'])
  checkStudyOptions(options)
  const { clusters = [1, 5], criterion } = options
  const [first, last] = Array.isArray(clusters) ? clusters : [clusters, clusters]
  const leastGroups = checkGroups(first)
  const search = checkChoice('search', options.search ?? 'full', ['full', 'lasso'])
  if (criterion !== undefined && typeof criterion?.choose !== 'function') {
    throw new InputError('criterion must be a Criterion, such as bic() from @vs/slope-heuristic.')
  }
  const noise = noiseRangeOf(options.noise, search === 'lasso', options)
  return { leastGroups, mostGroups: checkGroups(last, leastGroups), search, noise }
}
