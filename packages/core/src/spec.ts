/** Plain data from which a worker builds the same Selector or Criterion again. */
export interface Spec {
  /** The factory's key in its module's `selectors` or `criteria`. */
  readonly name: string
  readonly options: Readonly<Record<string, unknown>>
}

/** A plain copy of `value` in which each Selector is `{ $selector }` and each Criterion `{ $criterion }`. */
export function replaceWithSpecs(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(replaceWithSpecs)
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value
  if ('spec' in value && 'select' in value) return { $selector: value.spec }
  if ('spec' in value && 'choose' in value) return { $criterion: value.spec }
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, entry]) => entry !== undefined)
      .map(([key, entry]) => [key, replaceWithSpecs(entry)]),
  )
}

export function createSpec(name: string, options: object = {}): Spec {
  return { name, options: replaceWithSpecs(options) as Spec['options'] }
}
