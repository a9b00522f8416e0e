import type { Candidate, Choice, Criterion, Sample } from '../contracts/criterion'
import type { Selection, Selector } from '../contracts/selector'
import { type Dataset, densify } from '../data/dataset'
import { type DataInput, datasetOf, isDataInput, isDataset } from '../data/input'
import { InputError, isInputError } from '../errors'
import type { Context } from '../run/executor'
import { DEFAULT_SEED } from '../run/random'
import type { PluginModule } from './catalog'
import { isPluginError, PluginError } from './error'
import { mapObjects } from './map-objects'
import { completeChoice, completeSelection } from './results'
import { ROLES, type Role, roleOf, type Spec, specOf } from './spec'

/** The least that a plugin's selector must be. The rest is filled in. */
export interface BareSelector<Input = Dataset, Model = unknown> {
  select(input: Input, context: Context): BareSelection<Model> | Promise<BareSelection<Model>>
}
export type BareSelection<Model = unknown> = Pick<Selection, 'selected'> & Partial<Selection<Model>>

/** The least that a plugin's criterion must be. The rest is filled in. */
export interface BareCriterion extends Pick<Criterion, 'penalty'> {
  choose(candidates: readonly Candidate[], sample: Sample): Pick<Choice, 'id'> & Partial<Choice>
}

/** Where a part came from. */
export interface Origin {
  /** How a message starts, such as `The selector "first" of ./plugin.js`. */
  readonly title: string
  /** A third party's module. */
  readonly source?: string
}

/** The error to throw for one that a part's code threw. */
function blame({ source, title }: Origin, cause: unknown): unknown {
  if (source === undefined || isPluginError(cause)) return cause
  if (isInputError(cause)) return new InputError(`${title}: ${cause.message}`, { cause })
  const reason = cause instanceof Error ? cause.message : String(cause)
  return new PluginError(`${title} failed: ${reason}`, { cause })
}

export function guarded<Result>(origin: Origin, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw blame(origin, error)
  }
}

export function completeSelector(
  bare: BareSelector<never>,
  spec: Spec,
  origin: Origin,
  offered: readonly PluginModule[] = [],
): Selector<unknown> {
  const { modules = [], resampler } = bare as Partial<Selector>
  // Only a selector that builds its own Spec is trusted to know of sparse columns.
  const isComplete = 'spec' in bare && origin.source === undefined
  return {
    spec,
    modules: [...modules, ...offered],
    ...(isComplete && resampler && { resampler: resampler.bind(bare) }),
    async select(given, context = {}) {
      const { signal, seed = DEFAULT_SEED } = context
      signal?.throwIfAborted()
      const data = isDataInput(given) ? datasetOf(given) : given
      const input = isDataset(data) && !isComplete ? densify(data) : data
      let result: BareSelection
      try {
        result = await bare.select(input as never, { ...context, seed })
      } catch (error) {
        signal?.throwIfAborted()
        throw blame(origin, error)
      }
      return completeSelection(result, input, origin.title)
    },
  }
}

export function completeCriterion(bare: BareCriterion, spec: Spec, origin: Origin): Criterion {
  const penalty = bare.penalty?.bind(bare)
  return {
    spec,
    ...(penalty && { penalty: (size, sample) => guarded(origin, () => penalty(size, sample)) }),
    choose(candidates, sample) {
      const result = guarded(origin, () => bare.choose(candidates, sample))
      return completeChoice(result, candidates, origin.title)
    },
  }
}

/** Any other part under its Spec. What a third party's methods throw is put down to them. */
export function completePart(bare: object, spec: Spec, origin: Origin): object {
  const part = Object.create(bare, { spec: { value: spec, enumerable: true } })
  if (origin.source === undefined) return part
  for (const [name, member] of Object.entries(bare)) {
    if (typeof member !== 'function') continue
    const value = (...args: unknown[]) => guarded(origin, () => member.apply(bare, args))
    Object.defineProperty(part, name, { value })
  }
  return part
}

function checkRole(role: Role, part: unknown): Origin {
  const { method } = ROLES[role]
  if (typeof Reflect.get(Object(part), method) !== 'function') {
    throw new InputError(`${role} must be an object with a method "${method}".`)
  }
  return { title: `The ${role} "${specOf(part as object).name}"` }
}

/** A complete, checked Selector from any object with a `select` method. */
export function toSelector<Model = unknown>(
  bare: BareSelector<never, Model>,
): Selector<DataInput, Model> {
  const origin = checkRole('selector', bare)
  return completeSelector(bare, specOf(bare), origin) as Selector<DataInput, Model>
}

/** A complete, checked Criterion from any object with a `choose` method. */
export function toCriterion(bare: BareCriterion): Criterion {
  const origin = checkRole('criterion', bare)
  return completeCriterion(bare, specOf(bare), origin)
}

/** Modules that offer the very parts held in some options, for a Selector's `modules`. */
export function modulesOf(options: object): PluginModule[] {
  const modules: PluginModule[] = []
  mapObjects(Object.values(options), (part) => {
    const role = roleOf(part)
    if (role === 'selector') modules.push(...((part as Selector).modules ?? []))
    else if (role)
      modules.push({ [ROLES[role].offered]: { [specOf(part).name]: () => part }, isFallback: true })
    return role
  })
  return modules
}
