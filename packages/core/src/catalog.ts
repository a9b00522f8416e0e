import { isPluginError, PluginError } from './catalog-error'
import { completeChoice, completeSelection } from './catalog-results'
import type { Candidate, Choice, Criterion, Sample } from './criterion'
import type { Dataset } from './dataset'
import { InputError, isInputError, suggest } from './errors'
import type { Context, Task } from './executor'
import { DEFAULT_SEED } from './random'
import type { Selection, Selector } from './selector'
import { createSpec, reviveSpecs, type Spec } from './spec'

export * from './catalog-error'

/** The least that a plugin's selector must be. A Catalog fills in the rest. */
export interface BareSelector<Input = Dataset> {
  select(input: Input, context: Context): BareSelection | Promise<BareSelection>
}
export type BareSelection = Pick<Selection, 'selected'> & Partial<Selection>

/** The least that a plugin's criterion must be. A Catalog fills in the rest. */
export interface BareCriterion {
  choose(candidates: readonly Candidate[], sample: Sample): Pick<Choice, 'id'> & Partial<Choice>
}

type Factories<Made> = Readonly<Record<string, (options: never) => Made>>

/** What a module offers. The built-in packages and plugins have the same shape. */
export interface PluginModule {
  readonly selectors?: Factories<BareSelector<never>>
  readonly criteria?: Factories<BareCriterion>
  readonly tasks?: readonly Task[]
  /** Where a third party's module came from. What its code throws is reported under this name. */
  readonly source?: string
}

/** Builds Selectors and Criteria, and finds Tasks, by name. */
export interface Catalog {
  readonly names: Readonly<Record<'selectors' | 'criteria' | 'tasks', readonly string[]>>
  /** The options may hold Selectors and Criteria, or their `$selector` and `$criterion` forms. */
  selector<Input = Dataset, Model = unknown>(name: string, options?: object): Selector<Input, Model>
  criterion(name: string, options?: object): Criterion
  task(name: string): Task
  /** Undoes `replaceWithSpecs`. */
  revive(value: unknown): unknown
}

interface Entry<Value> {
  readonly value: Value
  readonly source?: string
  /** How a message starts, such as `The selector "first" of ./plugin.js`. */
  readonly title: string
}

/** A Catalog of all that the modules export as `selectors`, `criteria` and `tasks`. */
export function createCatalog(modules: readonly PluginModule[]): Catalog {
  const selectors = index('selector', modules, (module) => Object.entries(module.selectors ?? {}))
  const criteria = index('criterion', modules, (module) => Object.entries(module.criteria ?? {}))
  const tasks = index('task', modules, ({ tasks = [] }) => tasks.map((task) => [task.name, task]))
  const catalog: Catalog = {
    names: { selectors: selectors.names, criteria: criteria.names, tasks: tasks.names },
    selector: (name, options = {}) =>
      buildSelector(selectors.find(name), createSpec(name, options), catalog),
    criterion: (name, options = {}) =>
      buildCriterion(criteria.find(name), createSpec(name, options), catalog),
    task: (name) => tasks.find(name).value,
    revive: (value) => reviveSpecs(value, catalog),
  }
  return catalog
}

function index<Value>(
  kind: string,
  modules: readonly PluginModule[],
  offers: (module: PluginModule) => [string, Value][],
) {
  const entries = new Map<string, Entry<Value>>()
  for (const module of modules) {
    const { source } = module
    for (const [name, value] of offers(module)) {
      const title = `The ${kind} "${name}"${source ? ` of ${source}` : ''}`
      const earlier = entries.get(name)
      if (!earlier) entries.set(name, { value, source, title })
      else if (earlier.value !== value) {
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
    throw new InputError(`There is no ${kind} "${name}". ${suggest(name, names)}`.trim())
  }
  return { names, find }
}

/** The error to throw for one that the entry's code threw. */
function blame({ source, title }: Entry<unknown>, cause: unknown): unknown {
  if (source === undefined || isPluginError(cause)) return cause
  if (isInputError(cause)) return new InputError(`${title}: ${cause.message}`, { cause })
  const reason = cause instanceof Error ? cause.message : String(cause)
  return new PluginError(`${title} failed: ${reason}`, { cause })
}

function guarded<Result>(entry: Entry<unknown>, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw blame(entry, error)
  }
}

function callFactory<Made>(
  entry: Entry<(options: never) => Made>,
  options: unknown,
  method: keyof Made & string,
): Made {
  if (typeof entry.value !== 'function') {
    throw new PluginError(`${entry.title} must be a function that takes options.`)
  }
  const made = guarded(entry, () => entry.value(options as never))
  if (typeof made?.[method] === 'function') return made
  throw new PluginError(`${entry.title} must return an object with a method "${method}".`)
}

function buildSelector<Input, Model>(
  entry: Entry<(options: never) => BareSelector<never>>,
  spec: Spec,
  catalog: Catalog,
): Selector<Input, Model> {
  const bare = callFactory(entry, catalog.revive(spec.options), 'select') as BareSelector<Input>
  return {
    spec,
    async select(input, context = {}) {
      const { signal, seed = DEFAULT_SEED } = context
      signal?.throwIfAborted()
      let result: BareSelection
      try {
        result = await bare.select(input, { ...context, seed })
      } catch (error) {
        signal?.throwIfAborted()
        throw blame(entry, error)
      }
      return completeSelection(result, input, entry.title) as Selection<Model>
    },
  }
}

function buildCriterion(
  entry: Entry<(options: never) => BareCriterion>,
  spec: Spec,
  catalog: Catalog,
): Criterion {
  const bare = callFactory(entry, catalog.revive(spec.options), 'choose')
  return {
    spec,
    choose(candidates, sample) {
      const result = guarded(entry, () => bare.choose(candidates, sample))
      return completeChoice(result, candidates, entry.title)
    },
  }
}
