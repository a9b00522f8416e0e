import type { Basis } from '../contracts/basis'
import type { Criterion } from '../contracts/criterion'
import type { Family } from '../contracts/family'
import type { ModelKind } from '../contracts/model'
import type { Selector } from '../contracts/selector'
import type { DataInput } from '../data/input'
import { InputError, suggest } from '../errors'
import type { Task } from '../run/executor'
import { PluginError } from './error'
import {
  type BareCriterion,
  type BareSelector,
  completeCriterion,
  completePart,
  completeSelector,
  guarded,
  type Origin,
} from './parts'
import { createSpec, ROLE_NAMES, ROLES, type Role, reviveSpecs, type Spec } from './spec'

type Factories<Made> = Readonly<Record<string, (options: never) => Made>>

/** What a module offers. The built-in packages and plugins have the same shape. */
export interface PluginModule {
  readonly selectors?: Factories<BareSelector<never>>
  readonly criteria?: Factories<BareCriterion>
  readonly families?: Factories<Omit<Family, 'spec'>>
  readonly bases?: Factories<Omit<Basis, 'spec'>>
  /** See `Penalty` in `@vs/lasso-path`. */
  readonly penalties?: Factories<object>
  /** See `ComponentModel` in `@vs/mixreg-em`. */
  readonly components?: Factories<object>
  /** By format. */
  readonly models?: Readonly<Record<string, ModelKind>>
  readonly tasks?: readonly Task[]
  /** Where a third party's module came from. What its code throws is reported under this name. */
  readonly source?: string
  /** Its names give way to those of any other module. */
  readonly isFallback?: boolean
}

/** The exports that make a module a plugin. */
export const PLUGIN_EXPORTS = [...ROLE_NAMES.map((role) => ROLES[role].offered), 'models' as const]

/** Builds parts, and finds Tasks and kinds of Model, by name. */
export interface Catalog {
  readonly names: Readonly<Record<(typeof PLUGIN_EXPORTS)[number] | 'tasks', readonly string[]>>
  /**
   * The options may hold other parts, or their forms such as `{ $criterion }`. An option called
   * `criterion`, `family`, `penalty`, `basis` or `component` may just name a plugin's.
   */
  selector<Input = DataInput, Model = unknown>(
    name: string,
    options?: object,
  ): Selector<Input, Model>
  criterion(name: string, options?: object): Criterion
  family(name: string, options?: object): Family
  basis(name: string, options?: object): Basis
  part<Part>(role: Role, name: string, options?: object): Part
  modelKind(format: string): ModelKind
  task(name: string): Task
  /** Undoes `replaceWithSpecs`. */
  revive(value: unknown): unknown
}

type Entry<Value> = Origin & { readonly value: Value }

function index<Value>(
  kind: string,
  modules: readonly PluginModule[],
  offers: (module: PluginModule) => [string, Value][],
) {
  const entries = new Map<string, Entry<Value>>()
  for (const module of modules.toSorted(
    (a, b) => Number(!!a.isFallback) - Number(!!b.isFallback),
  )) {
    const { source } = module
    for (const [name, value] of offers(module)) {
      const title = `The ${kind} "${name}"${source ? ` of ${source}` : ''}`
      const earlier = entries.get(name)
      if (!earlier) entries.set(name, { value, source, title })
      else if (earlier.value !== value && !module.isFallback) {
        throw new PluginError(
          `${title} has the name of another from ${earlier.source ?? 'the built-ins'}.`,
        )
      }
    }
  }
  const names = [...entries.keys()]
  const find = (name: string) => {
    const entry = entries.get(name)
    if (entry) return entry
    const hint = suggest(name, names)
    const door = hint.startsWith('Did you mean') ? '' : "For a plugin's, load that plugin."
    throw new InputError([`There is no ${kind} "${name}".`, hint, door].filter(Boolean).join(' '))
  }
  return { names, find }
}

function callFactory(role: Role, entry: Entry<unknown>, options: unknown): object {
  const { value: factory, title } = entry
  const { method } = ROLES[role]
  if (typeof factory !== 'function')
    throw new PluginError(`${title} must be a function that takes options.`)
  const made = guarded(entry, () => factory(options))
  if (typeof made?.[method] === 'function') return made
  throw new PluginError(`${title} must return an object with a method "${method}".`)
}

/** A Catalog of all that the modules export. */
export function createCatalog(modules: readonly PluginModule[]): Catalog {
  const indexRole = (role: Role) =>
    index<unknown>(role, modules, (module) => Object.entries(module[ROLES[role].offered] ?? {}))
  const parts = Object.fromEntries(ROLE_NAMES.map((role) => [role, indexRole(role)]))
  const kinds = index('kind of model', modules, ({ models = {} }) => Object.entries(models))
  const tasks = index('task', modules, ({ tasks = [] }) => tasks.map((task) => [task.name, task]))

  /** Puts a plugin's part in place of its name. A method looks up the built-in names itself. */
  function withNamedParts(options: Spec['options']): object {
    const named = ROLE_NAMES.flatMap((role) => {
      const name = options[role]
      if (typeof name !== 'string' || !parts[role].names.includes(name)) return []
      const isBuiltIn = role !== 'criterion' && parts[role].find(name).source === undefined
      return isBuiltIn ? [] : [[role, build(role, name)]]
    })
    return { ...options, ...Object.fromEntries(named) }
  }

  function build<Part>(role: Role, name: string, options: object = {}): Part {
    const entry = parts[role].find(name)
    const spec = createSpec(name, options)
    const bare = callFactory(
      role,
      entry,
      withNamedParts(catalog.revive(options) as Spec['options']),
    )
    if (role === 'selector')
      return completeSelector(bare as BareSelector, spec, entry, modules) as Part
    if (role === 'criterion') return completeCriterion(bare as BareCriterion, spec, entry) as Part
    return completePart(bare, spec, entry) as Part
  }

  const catalog: Catalog = {
    names: {
      ...Object.fromEntries(ROLE_NAMES.map((role) => [ROLES[role].offered, parts[role].names])),
      models: kinds.names,
      tasks: tasks.names,
    } as unknown as Catalog['names'],
    selector: (name, options) => build('selector', name, options),
    criterion: (name, options) => build('criterion', name, options),
    family: (name, options) => build('family', name, options),
    basis: (name, options) => build('basis', name, options),
    part: build,
    modelKind: (format) => kinds.find(format).value,
    task: (name) => tasks.find(name).value,
    revive: (value) => reviveSpecs(value, (role, { name, options }) => build(role, name, options)),
  }
  return catalog
}
