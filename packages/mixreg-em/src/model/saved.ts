import { type Catalog, createSpec, type Variable } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { termNames } from '@vs/design'
import { checkSaved, checkVersion, modelSchema } from '@vs/models'
import * as v from 'valibot'
import { FORMAT, type Mixture, type MixtureModel, type Predictor } from './mixture'

const finite = v.pipe(v.number(), v.finite())
const positive = v.pipe(finite, v.gtValue(0))
const names = v.array(v.string())
const distinctNames = v.pipe(
  names,
  v.nonEmpty(),
  v.check((list) => new Set(list).size === list.length, 'Names must differ'),
)
const listOf = <Item extends v.GenericSchema>(item: Item, length: number) =>
  v.pipe(v.array(item), v.length(length))

const header = v.object({
  responses: distinctNames,
  predictors: v.array(v.object({ name: v.string(), levels: v.optional(distinctNames) })),
  component: v.optional(v.object({ name: v.string(), options: v.record(v.string(), v.unknown()) })),
})

const scale = v.pipe(
  v.object({
    power: v.picklist([0, 0.5]),
    lower: v.optional(finite),
    upper: v.optional(finite),
    range: v.tuple([finite, finite]),
  }),
  v.check(
    ({ lower = -Infinity, upper = Infinity, range: [least, most] }) =>
      lower < least && most < upper && (Number.isFinite(lower) || Number.isFinite(upper)),
    'An origin must lie outside the range',
  ),
)

/** The rest of a model, whose lists must have the lengths that its header implies. */
function body(responses: number, terms: number, isGaussian: boolean) {
  const each = <Item extends v.GenericSchema>(item: Item) => listOf(item, responses)
  const equations = <Item extends v.GenericSchema>(item: Item) => ({
    intercepts: each(item),
    coefficients: each(listOf(item, terms)),
  })
  const component = v.object({
    weight: positive,
    ...equations(finite),
    variances: isGaussian ? each(positive) : v.array(finite),
    loadings: v.array(each(finite)),
    degreesOfFreedom: v.union([listOf(positive, 0), listOf(positive, 1), each(positive)]),
    skews: v.optional(each(positive)),
    spreads: v.optional(
      each(v.object({ logFactor: listOf(finite, terms + 1), range: listOf(finite, 2) })),
    ),
    shapes: v.optional(v.array(v.array(finite))),
    noises: v.optional(
      each(
        v.object({
          law: v.object({ name: v.string(), options: v.record(v.string(), v.unknown()) }),
          shape: v.array(finite),
          ceiling: v.optional(finite),
          subjectVariance: v.optional(positive),
          subjectIntercepts: v.optional(
            v.object({ modes: v.array(finite), variances: v.array(positive) }),
          ),
        }),
      ),
    ),
    logOdds: v.optional(listOf(finite, terms + 1)),
    inflation: v.optional(each(positive)),
    rank: v.optional(finite),
    standardErrors: v.optional(v.object(equations(v.nullable(finite)))),
  })
  return v.object({
    terms: listOf(v.string(), terms),
    support: v.record(v.string(), names),
    scales: v.optional(each(v.nullable(scale))),
    curves: v.optional(
      v.array(
        v.object({
          points: distinctNames,
          indices: v.array(finite),
          remainder: v.optional(v.array(finite)),
          errors: v.optional(v.array(v.array(finite))),
        }),
      ),
    ),
    blend: v.optional(
      v.object({ share: v.pipe(positive, v.maxValue(1)), model: v.looseObject({}) }),
    ),
    classes: v.optional(v.record(v.string(), distinctNames)),
    subjects: v.optional(
      v.object({ labels: v.array(v.nullable(v.string())), memberships: v.array(v.array(finite)) }),
    ),
    components: v.pipe(
      v.array(component),
      v.check(
        (all) => Math.abs(sum(all.map(({ weight }) => weight)) - 1) < 1e-6,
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

function plainVariable({ name, levels }: Predictor): Variable {
  if (!levels) return { sources: [name], basis: createSpec('linear'), state: null }
  const codes = range(levels.length).slice(1)
  return {
    sources: [name],
    basis: createSpec('levels'),
    state: { codes, labels: levels.slice(1), shares: codes.map(() => 0) },
  }
}

/** A mixture with an Encoding. One of version 1, or one written by hand, has straight lines and fills no missing cell. */
export function encoded<Given extends Mixture>(mixture: Given) {
  const {
    predictors,
    encoding = { sources: predictors, variables: predictors.map(plainVariable) },
  } = mixture
  return { ...mixture, ...FORMAT, encoding }
}

export function openMixture(saved: object, catalog: Catalog): MixtureModel {
  const version = checkVersion(saved, FORMAT.version)
  const { responses, component } = checkSaved(header, saved)
  const model = (version === 1 ? encoded(saved as Mixture) : saved) as MixtureModel
  checkSaved(modelSchema, model)
  if (model.blend) catalog.modelKind('vs-regression').open?.(model.blend.model, catalog)
  if (model.projected) checkSaved(modelSchema, { ...model, encoding: model.projected })
  checkSaved(
    body(
      responses.length,
      termNames(model.projected ?? model.encoding, catalog).length,
      !component,
    ),
    model,
  )
  return model
}
