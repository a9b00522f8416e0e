import type { Dataset } from '../data/dataset'
import type { DataInput } from '../data/input'
import type { Warning } from '../errors'
import type { PluginModule } from '../plugins/catalog'
import type { Spec } from '../plugins/spec'
import type { Context } from '../run/executor'
import type { Candidate, Choice } from './criterion'
import type { View } from './view'

/** Why one variable was selected. */
export interface Evidence {
  readonly name: string
  /** Larger is stronger. Comparable within one Selection only. */
  readonly strength: number
  readonly detail?: string
}

/** Hidden groups of rows, aligned with the input's rows. */
export interface Groups {
  /** Each row's group, from 1; null for a row left out. */
  readonly labels: readonly (number | null)[]
  /** τ: one array for each group, holding each row's probability; null for a row left out. */
  readonly memberships: readonly (readonly (number | null)[])[]
}

/** Holds only plain arrays, strings and finite numbers, so that it survives JSON. */
export interface Selection<Model = unknown> {
  readonly selected: readonly string[]
  readonly evidence: readonly Evidence[]
  readonly model: Model
  readonly warnings: readonly Warning[]
  /** The answer in a sentence. */
  readonly summary?: string
  readonly candidates?: readonly Candidate[]
  readonly choice?: Choice
  readonly groups?: Groups
  readonly views?: readonly View[]
}

/** Turns data into a Selection. */
export interface Selector<Input = DataInput, Model = unknown> {
  readonly spec: Spec
  /** The modules that offer what its Models name: their kind, Family, Bases and component. */
  readonly modules?: readonly PluginModule[]
  select(input: Input, context?: Context): Promise<Selection<Model>>
  /**
   * A quicker way to what it selects from some of a table's rows, given in order. Resampling uses
   * it if it is there, so that work on the whole table is done once.
   */
  resampler?(data: Dataset): (rows: Int32Array, context: Context) => Promise<readonly string[]>
}
