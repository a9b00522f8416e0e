import type { Model, Shape, Spec } from '@vs/core'
import { type Expansion, encodingOf, type Prepared } from '@vs/design'
import type { Baseline } from '@vs/families'

export const REGRESSION = { format: 'vs-regression', version: 1 } as const

/** What a coefficient multiplies. */
export interface Term {
  readonly name: string
  /** The columns that it is made of, joined by × if there are several. */
  readonly predictor: string
  readonly level?: string
}

/** H₀, under its stratum's name. */
export interface BaselineHazard extends Omit<Baseline, 'stratum'> {
  readonly stratum?: string
}

/** How one response depends on its linear predictors. */
export interface Law {
  readonly family: Spec
  /** For a Gaussian response, the variance about a new row's prediction. */
  readonly shape: Shape
  /** The response's classes, if it is text. */
  readonly classes?: readonly string[]
  /** Held-out errors, in order, at even steps of probability. If given, intervals follow them. */
  readonly errors?: readonly number[]
  /** The least and the greatest value that a prediction may take. */
  readonly bounds?: readonly [number, number]
  /** The greatest η that a prediction may take, so that a logarithmic link cannot explode. */
  readonly ceiling?: number
  readonly hazards?: readonly BaselineHazard[]
}

/** The coefficients. There is an equation for each response, or for each class of a multinomial one. */
export interface Equations {
  readonly intercepts: readonly number[]
  /** For each equation, one for each term. */
  readonly coefficients: readonly (readonly number[])[]
  /** For each equation, the intercept's and then each term's; null where there is none. */
  readonly standardErrors?: readonly (readonly (number | null)[])[]
  /** One for each response. */
  readonly laws: readonly Law[]
}

/** A generalised linear model on the terms of an Encoding, in the user's units. */
export interface RegressionModel extends Model, Equations {
  readonly format: typeof REGRESSION.format
  readonly terms: readonly Term[]
  /** The columns that new rows must have in these roles. */
  readonly offset?: string
  readonly trials?: string
  readonly event?: string
  readonly strata?: string
}

function termsOf({
  variable: { sources, basis },
  names,
}: Pick<Expansion, 'variable' | 'names'>): Term[] {
  const predictor = sources.join(' × ')
  return names.map((name) => ({
    name,
    predictor,
    ...(basis.name === 'levels' && { level: name.slice(predictor.length + 1) }),
  }))
}

/** A model that stands alone, from equations in the terms of some Expansions. */
export function regressionModel(
  prepared: Pick<Prepared, 'data' | 'sources' | 'input'>,
  expansions: readonly Pick<Expansion, 'variable' | 'names'>[],
  equations: Equations,
): RegressionModel {
  const { data } = prepared
  const roles = (['offset', 'trials', 'event', 'strata'] as const).flatMap((role) =>
    data[role] ? [[role, data[role].name]] : [],
  )
  return {
    ...REGRESSION,
    responses: data.responseNames,
    terms: expansions.flatMap(termsOf),
    ...equations,
    ...Object.fromEntries(roles),
    ...(data.strata?.levels && { labelColumns: [data.strata.name] }),
    encoding: encodingOf(
      prepared,
      expansions.map(({ variable }) => variable),
    ),
  }
}

/** How many equations a response has. */
export const widthOf = ({ family, classes }: Law) =>
  family.name === 'multinomial' ? (classes?.length ?? 1) : 1
