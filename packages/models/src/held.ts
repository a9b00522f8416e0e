import type { Model } from '@vs/core'

/** A Model, or a Selection's `model` that holds one beside its own findings, as that of `blocks` does. */
export type ModelInput = Model | { readonly regression: Model }

export const heldModel = <Value>(value: Value | { readonly regression: Model }) =>
  typeof value === 'object' && value !== null && 'regression' in value && !('format' in value)
    ? value.regression
    : (value as Value)

export const isModel = (value: unknown): value is Model =>
  typeof value === 'object' && value !== null && 'format' in value && 'encoding' in value
