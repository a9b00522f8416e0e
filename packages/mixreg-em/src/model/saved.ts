import { InputError } from '@vs/core'
import * as v from 'valibot'
import { FORMAT, type MixtureModel, termNames } from './mixture'

const finite = v.pipe(v.number(), v.finite())
const positive = v.pipe(finite, v.gtValue(0))
const names = v.array(v.string())
const distinctNames = v.pipe(
  names,
  v.nonEmpty(),
  v.check((list) => new Set(list).size === list.length, 'Names must differ'),
)

const header = v.object({
  responses: distinctNames,
  predictors: v.array(v.object({ name: v.string(), levels: v.optional(distinctNames) })),
})

/** The rest of a model, whose lists must have the lengths that its header implies. */
function body(responses: number, terms: number) {
  const list = <Item extends v.GenericSchema>(item: Item, length: number) =>
    v.pipe(v.array(item), v.length(length))
  const equations = <Item extends v.GenericSchema>(item: Item) => ({
    intercepts: list(item, responses),
    coefficients: list(list(item, terms), responses),
  })
  const component = v.object({
    weight: positive,
    ...equations(finite),
    variances: list(positive, responses),
    loadings: v.array(list(finite, responses)),
    degreesOfFreedom: v.union([list(positive, 0), list(positive, 1), list(positive, responses)]),
    logOdds: v.optional(list(finite, terms + 1)),
    inflation: v.optional(list(positive, responses)),
    rank: v.optional(finite),
    standardErrors: v.optional(v.object(equations(v.nullable(finite)))),
  })
  return v.object({
    terms: list(v.string(), terms),
    support: v.record(v.string(), names),
    components: v.pipe(
      v.array(component),
      v.check(
        (all) => Math.abs(all.reduce((total, { weight }) => total + weight, 0) - 1) < 1e-6,
        'The weights must add up to 1',
      ),
      v.check(
        (all) => new Set(all.map(({ logOdds }) => logOdds === undefined)).size === 1,
        'Every group or none must have logOdds',
      ),
    ),
    logLikelihood: finite,
    dimension: finite,
    rows: positive,
  })
}

function check<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  throw new InputError(`The model is damaged at ${v.getDotPath(issue)}: ${issue.message}.`)
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new InputError('This is not a saved mixture: it is not valid JSON.')
  }
}

/** Checks and returns a model that was saved with `JSON.stringify`. */
export function loadModel(text: string): MixtureModel {
  const saved = parseJson(text)
  if (!v.is(v.object({ format: v.literal(FORMAT.format), version: v.number() }), saved)) {
    throw new InputError(
      `This is not a saved mixture: it lacks "format": "${FORMAT.format}" or a version.`,
    )
  }
  if (saved.version !== FORMAT.version) {
    throw new InputError(
      `The model has format version ${saved.version}, and this release reads version ${FORMAT.version}.`,
    )
  }
  const { responses, predictors } = check(header, saved)
  check(body(responses.length, termNames(predictors).length), saved)
  return saved as MixtureModel
}
