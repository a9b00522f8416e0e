import { mapObjects } from './map-objects'

/** Plain data from which a worker builds the same part again. */
export interface Spec {
  /** The factory's key in its module's `selectors`, `families` and so on. */
  readonly name: string
  readonly options: Readonly<Record<string, unknown>>
}

/** The parts that a module can offer: the export that lists them, and the method that marks one. */
export const ROLES = {
  selector: { offered: 'selectors', method: 'select' },
  criterion: { offered: 'criteria', method: 'choose' },
  family: { offered: 'families', method: 'expand' },
  penalty: { offered: 'penalties', method: 'shrink' },
  basis: { offered: 'bases', method: 'write' },
  component: { offered: 'components', method: 'fit' },
} as const

export type Role = keyof typeof ROLES
export const ROLE_NAMES = Object.keys(ROLES) as Role[]

/** The Spec's name for a part that was passed as a bare object, which no worker can build. */
export const UNNAMED = 'unnamed'

export const roleOf = (object: object) =>
  ROLE_NAMES.find((role) => typeof Reflect.get(object, ROLES[role].method) === 'function')

export const specOf = (part: object): Spec => (part as { spec?: Spec }).spec ?? createSpec(UNNAMED)

/** A plain copy of `value` in which each Selector is `{ $selector }`, each Family `{ $family }`, … */
export function replaceWithSpecs(value: unknown): unknown {
  return mapObjects(value, (object) => {
    const role = roleOf(object)
    return role && { [`$${role}`]: specOf(object) }
  })
}

/** Undoes `replaceWithSpecs`. */
export function reviveSpecs(value: unknown, build: (role: Role, spec: Spec) => unknown): unknown {
  return mapObjects(value, (object) => {
    const role = ROLE_NAMES.find((each) => `$${each}` in object)
    // A part that is already built stays as it is.
    return role ? build(role, Reflect.get(object, `$${role}`)) : roleOf(object) && object
  })
}

/** Whether another thread can build every part in `value` again. */
export function canTravel(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return true
  if (Array.isArray(value)) return value.every(canTravel)
  const packed = ROLE_NAMES.find((role) => `$${role}` in value)
  const spec: Spec | undefined = packed
    ? Reflect.get(value, `$${packed}`)
    : roleOf(value) && specOf(value)
  return spec
    ? spec.name !== UNNAMED && canTravel(spec.options)
    : Object.values(value).every(canTravel)
}

export function createSpec(name: string, options: object = {}): Spec {
  return { name, options: replaceWithSpecs(options) as Spec['options'] }
}
