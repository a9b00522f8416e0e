import { InputError } from '@vs/core'
import * as v from 'valibot'

export const finite = v.pipe(v.number(), v.finite())

export const distinctNames = v.pipe(
  v.array(v.string()),
  v.nonEmpty(),
  v.check((list) => new Set(list).size === list.length, 'Names must differ'),
)

export const listOf = <Item extends v.GenericSchema>(item: Item, length: number) =>
  v.pipe(v.array(item), v.length(length))

export const specSchema = v.object({ name: v.string(), options: v.record(v.string(), v.unknown()) })

const source = v.object({
  name: v.string(),
  levels: v.optional(distinctNames),
  range: v.optional(listOf(finite, 2)),
  codes: v.optional(v.array(finite)),
  imputation: v.optional(
    v.object({
      centre: finite,
      deviation: finite,
      donors: v.array(v.object({ name: v.string(), slope: finite })),
    }),
  ),
})

const encoding = v.pipe(
  v.object({
    sources: v.array(source),
    variables: v.array(v.object({ sources: distinctNames, basis: specSchema })),
  }),
  v.check(({ sources, variables }) => {
    const known = new Set(sources.map(({ name }) => name))
    const donors = sources.flatMap(
      ({ imputation }) => imputation?.donors.map(({ name }) => name) ?? [],
    )
    return [...variables.flatMap((each) => each.sources), ...donors].every((name) =>
      known.has(name),
    )
  }, 'It reads a column that it does not list'),
)

/** What every Model has. */
export const modelSchema = v.object({ responses: distinctNames, encoding })

/** The value as a valibot schema types it, or an error that says where the saved model is damaged. */
export function checkSaved<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  throw new InputError(`The model is damaged at ${v.getDotPath(issue)}: ${issue.message}.`)
}

/** The version of a saved model, which must be one from 1 to `latest`. */
export function checkVersion(saved: object, latest: number): number {
  const { version } = checkSaved(v.object({ version: v.number() }), saved)
  if (Number.isInteger(version) && version >= 1 && version <= latest) return version
  throw new InputError(
    `The model has format version ${version}, and this release reads up to version ${latest}.`,
  )
}
