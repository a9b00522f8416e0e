import type { Study } from '../data/study'
import type { Structure } from '../em/component'
import type { StartCount } from './explorer'
import type { Fit } from './fit'
import { type NoiseRange, simplestNoise } from './moves'
import { simplestStructure } from './structure'

export type Procedure = 'mle' | 'rank' | 'auto'

/** Which models a search is to look among. */
export interface Plan {
  readonly leastGroups: number
  /** `auto` lets reduced rank compete once the noise has proved to be correlated. */
  readonly procedure: Procedure
  readonly noise: NoiseRange
}

/** The collection that a search built, and its starts for each K. */
export interface Found {
  readonly fits: readonly Fit[]
  readonly startCounts: ReadonlyMap<number, StartCount>
}

export type Report = (fraction: number, stage: string) => void

/** One group, the forced variables and the simplest noise that the plan allows. */
export function firstStructure(study: Study, plan: Plan): Structure {
  return { ...simplestStructure(study), noise: simplestNoise(plan.noise, study.responses.length) }
}
