import { mapObjects } from './map-objects'

/** Plain data from which a worker builds the same Selector or Criterion again. */
export interface Spec {
  /** The factory's key in its module's `selectors` or `criteria`. */
  readonly name: string
  readonly options: Readonly<Record<string, unknown>>
}

/** A plain copy of `value` in which each Selector is `{ $selector }` and each Criterion `{ $criterion }`. */
export function replaceWithSpecs(value: unknown): unknown {
  return mapObjects(value, (object) => {
    if ('spec' in object && 'select' in object) return { $selector: object.spec }
    if ('spec' in object && 'choose' in object) return { $criterion: object.spec }
    return undefined
  })
}

/** Undoes `replaceWithSpecs`, with builders such as a Catalog's. */
export function reviveSpecs(
  value: unknown,
  builders: Record<'selector' | 'criterion', (name: string, options?: object) => unknown>,
): unknown {
  return mapObjects(value, (object) => {
    const { $selector, $criterion } = object as Partial<Record<string, Spec>>
    if ($selector) return builders.selector($selector.name, $selector.options)
    return $criterion && builders.criterion($criterion.name, $criterion.options)
  })
}

export function createSpec(name: string, options: object = {}): Spec {
  return { name, options: replaceWithSpecs(options) as Spec['options'] }
}
