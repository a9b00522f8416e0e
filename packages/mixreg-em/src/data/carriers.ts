/**
 * An interaction with a category of many levels is shrunken: each level has a random coefficient on
 * each of a few carriers. These span the partner's line, levels or curve, and are orthonormal, so
 * that they can be fitted one at a time.
 */
import type { Basis, Column } from '@vs/core'
import { inner, range } from '@vs/core/numeric'
import { levels, type ProductState, plainBasis, product, spline } from '@vs/design'
import { choleskyOf, squareOf } from '../em/square'
import { addScaled } from '../numbers'
import type { Study } from './study'
import { kindOf, levelCount, sourcesOf } from './variables'

interface Carriers {
  readonly basis: Basis
  readonly state: ProductState
  /** For each carrier, its coefficients on the partner's centred terms. */
  readonly loadings: readonly (readonly number[])[]
}

/** The category whose levels have a variable's random coefficients, then its partner if it has one. */
export const categoryFirst = (study: Study, variable: number) =>
  sourcesOf(study, variable)
    .sort((a, b) => a - b)
    .sort((a, b) => levelCount(study, b) - levelCount(study, a))

/** The partner's own Basis, with its terms as the one factor of a product. */
function learn(study: Study, variable: number): Carriers {
  const partner = study.reference[categoryFirst(study, variable)[1]]
  const basis = kindOf(study, variable) === 'curves' ? spline() : plainBasis(partner)
  const centred = product({ of: [basis] })
  const state = centred.learn([partner])
  const terms = state.factors[0].terms.map((_, term) => {
    const values = new Float64Array(partner.values.length)
    centred.write(state, [partner], term, values)
    return values
  })
  const factor = choleskyOf(
    squareOf(terms.length, (i, j) => inner(terms[i], terms[j]) / partner.values.length),
  )
  const inverse = terms.map((_, term) => factor.inverseColumn(term))
  const kept = range(terms.length).filter((place) => !factor.isSkipped(place))
  return { basis, state, loadings: kept.map((place) => inverse.map((column) => column[place])) }
}

const learnt = new WeakMap<readonly Column[], Map<number, Carriers>>()

function carriersOf(study: Study, variable: number): Carriers {
  const known = learnt.get(study.reference) ?? new Map<number, Carriers>()
  learnt.set(study.reference, known)
  const carriers = known.get(variable) ?? learn(study, variable)
  known.set(variable, carriers)
  return carriers
}

/** A category alone has one carrier, the ones. */
export const carrierCount = (study: Study, variable: number) =>
  variable < study.columns.length ? 1 : carriersOf(study, variable).loadings.length

export function writeCarrier(study: Study, variable: number, carrier: number, out: Float64Array) {
  const { basis, state, loadings } = carriersOf(study, variable)
  const partner = study.columns[categoryFirst(study, variable)[1]]
  const [centred, values] = [product({ of: [basis] }), new Float64Array(out.fill(0).length)]
  for (const [term, loading] of loadings[carrier].entries()) {
    if (loading === 0) continue
    centred.write(state, [partner], term, values)
    addScaled(loading, values, out)
  }
}

/** The interaction as a saved model has it: each level's indicator, uncentred, times each of the partner's terms. */
export function savedInteraction(study: Study, variable: number): Carriers & { sources: string[] } {
  const { basis: partner, state, loadings } = carriersOf(study, variable)
  const columns = categoryFirst(study, variable).map((predictor) => study.columns[predictor])
  const indicators = levels({ baseline: false })
  const category = indicators.learn(columns, study.weights)
  const terms = category.codes.map(() => [0, 0, 1] as const)
  return {
    basis: product({ of: [indicators, partner] }),
    state: { factors: [{ isText: true, state: category, terms }, ...state.factors] },
    sources: columns.map(({ name }) => name),
    loadings,
  }
}
