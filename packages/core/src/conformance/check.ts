import { isInputError } from '../errors'
import { createCatalog, type PluginModule } from '../plugins/catalog'
import type { Spec } from '../plugins/spec'
import { contentHash } from '../run/content-hash'

export interface Check {
  /** A short, stable key, such as `determinism`. */
  readonly id: string
  /** The rule, as a sentence for a test's title. */
  readonly name: string
  /** Rejects, saying what it saw, if the rule is broken. */
  run(): Promise<void>
}

export interface CheckOptions<Options> {
  /** Passed to the factory. */
  readonly options?: Options
  /** The modules that offer any Selectors or Criteria inside those options. */
  readonly modules?: readonly PluginModule[]
}

export function demand(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new Error(fault)
}

/** The place and nature of the first part of a value that JSON would lose or change. */
function findUnserialisable(value: unknown, path: string): string | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : `${path} is ${value}`
  if (typeof value !== 'object') return `${path} is of type ${typeof value}`
  const isList = Array.isArray(value)
  if (!isList && ![Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return `${path} is a ${value.constructor.name}`
  }
  for (const [key, entry] of Object.entries(value)) {
    const fault = (isList || entry !== undefined) && findUnserialisable(entry, `${path}.${key}`)
    if (fault) return fault
  }
  return undefined
}

export function demandSerialisable(value: unknown, path = 'result'): void {
  const fault = findUnserialisable(value, path)
  demand(fault === undefined, `${fault}, which does not survive JSON.`)
}

export function demandSame(first: unknown, second: unknown, fault: string): void {
  demand(JSON.stringify(first) === JSON.stringify(second), fault)
}

/** Bad input may be refused with an InputError, or else `attempt` must hold on it. */
export async function demandCoping(what: string, attempt: () => unknown): Promise<void> {
  try {
    await attempt()
  } catch (cause) {
    if (!isInputError(cause)) throw new Error(`Given ${what}: ${cause}`, { cause })
  }
}

/** A Selector or a Criterion under test, seen as a function from an input to a result. */
export interface Subject<Made extends object, Input, Options> extends CheckOptions<Options> {
  readonly factory: (options: Options) => Made
  /** A fresh copy each time, so that a check cannot spoil the next. */
  input(): Input
  /** Runs it and checks the shape of what it returns. */
  apply(made: Made, input: Input): unknown
}

export const make = <Made extends object, Input, Options>(subject: Subject<Made, Input, Options>) =>
  subject.factory(subject.options ?? ({} as Options))

/** The rules that Selectors and Criteria share. */
export function sharedChecks<Made extends object, Input, Options>(
  subject: Subject<Made, Input, Options>,
): Check[] {
  const apply = async (made = make(subject), input = subject.input()) => subject.apply(made, input)
  return [
    {
      id: 'result',
      name: 'returns a well-formed result',
      run: async () => void (await apply()),
    },
    {
      id: 'determinism',
      name: 'gives the same result every time',
      async run() {
        const made = make(subject)
        const first = await apply(made)
        demandSame(first, await apply(made), 'A second call gave another result.')
        demandSame(first, await apply(), 'A second instance gave another result.')
      },
    },
    {
      id: 'inputs-untouched',
      name: 'leaves its input untouched',
      async run() {
        const input = subject.input()
        const before = await contentHash(input)
        await apply(make(subject), input)
        demand(before === (await contentHash(input)), 'The input was changed.')
      },
    },
    {
      id: 'serialisable',
      name: 'returns only what survives JSON',
      run: async () => demandSerialisable(await apply()),
    },
    {
      id: 'spec',
      name: 'can be built again from its Spec',
      async run() {
        const { spec } = make(subject) as { spec?: Spec }
        if (!spec) return
        demandSerialisable(spec, 'spec')
        const options = createCatalog(subject.modules ?? []).revive(spec.options) as Options
        const again = await apply(subject.factory(options))
        demandSame(await apply(), again, 'Built from its Spec, it gave another result.')
      },
    },
  ]
}
