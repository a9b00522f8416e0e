import type { View, Warning } from '@vs/core'
import type { SelectorFlags } from '../flags'

export const DEFAULT_CLASS = { relevant: 2, kappa: 1 }
/** L/κ */
export const DEFAULT_RATIO = 2

export interface SimulateFlags extends SelectorFlags, Partial<typeof DEFAULT_CLASS> {
  readonly replicates?: number
  readonly method?: string
  readonly n?: readonly number[]
  readonly d?: readonly number[]
  readonly smoothness?: number
  readonly sparsity?: number
  readonly error?: number
  readonly tuning?: 'level' | 'paper'
  readonly truth?: string
}

/** What a study or a drawn table has to say. Its table views are printed too. */
export interface Findings {
  readonly summary: string
  readonly json: object
  readonly views: readonly View[]
  readonly warnings: readonly Warning[]
  readonly seconds: number
}
