import { range, sum } from '@vs/core/numeric'
import type { Frame } from '../../data/frame'
import type { Study } from '../../data/study'
import type { Posterior, Proposal, Structure } from '../../em/component'
import { gramOf } from '../../em/normal-equations'
import { densityConstant, distancesOf, residualsOf } from './density'
import { type Form, factorCount, type GaussianComponent, isCoupled } from './form'
import { poolsOf } from './m-step'
import { exactShare, sidesOf } from './shapes'
import { firstSkew, mostSkew } from './skew'
import { studentLikelihood } from './student'

/** Student laws at which heavier tails are probed: ν, and the factor on Σ. */
const TAIL_PROBES = [
  [12, 0.85],
  [4, 0.55],
  [2, 0.15],
]

export interface Present {
  readonly frame: Frame
  readonly structure: Structure<Form>
  readonly components: readonly GaussianComponent[]
  readonly posterior: Posterior
}

export const withForm = (structure: Structure<Form>, change: Partial<Form>) => ({
  ...structure,
  form: { ...structure.form, ...change },
})

/** Whether the options allow this noise, and it is a model of its own on this Structure. */
export function isAllowed({ noise }: Study, structure: Structure<Form>): boolean {
  const { tails, factors, isSkewed, scales } = structure.form
  const isAlone = scales.length === 1 || !(isCoupled(structure) || tails === 'row')
  return (
    noise.heavyTails !== (tails === 'gaussian' ? 'always' : 'never') &&
    noise.factors !== (factors === 0 ? 'always' : 'never') &&
    factors >= 0 &&
    factors < scales.length &&
    (tails !== 'cell' || (scales.length > 1 && isAlone)) &&
    (!isSkewed || isAlone)
  )
}

/** What Student tails, on all the responses or on each, would gain over Gaussian ones. */
function tailGain(
  { frame, structure, components, posterior }: Present,
  tails: Form['tails'],
): number {
  const all = range(structure.support.length)
  const gains = (tails === 'row' ? [all] : all.map((m) => [m])).flatMap((responses) =>
    components.map((component, k) =>
      frame.scoped(() => {
        const shape = {
          ...component.shapes[component.shapes.length > 1 ? responses[0] : 0],
          responses,
        }
        const group = {
          weights: posterior.memberships.column(k),
          distances: distancesOf(frame, component, shape).values,
        }
        const gaussian =
          posterior.sizes[k] * densityConstant(undefined, responses.length) -
          frame.total(group.weights, group.distances) / 2
        const probes = TAIL_PROBES.map(([degrees, factor]) =>
          studentLikelihood(frame, [group], responses.length, degrees, factor),
        )
        return Math.max(...probes, gaussian) - gaussian
      }),
    ),
  )
  return sum(gains)
}

export function tailProposals(present: Present): Proposal<Form>[] {
  const { frame, structure } = present
  const others = (['gaussian', 'row', 'cell'] as const).filter(
    (tails) => tails !== structure.form.tails,
  )
  return others.flatMap((tails) => {
    const next = withForm(structure, { tails })
    if (!isAllowed(frame.study, next)) return []
    return {
      structure: next,
      gain: structure.form.tails === 'gaussian' ? tailGain(present, tails) : undefined,
    }
  })
}

/** Whether the responses' residuals are correlated beyond chance, as a whole or in some pair. */
function areCorrelated({ frame, components, posterior }: Present): boolean {
  const all = range(components[0].variances.length)
  const squares = components.flatMap((component, k) => {
    const { entries, size } = frame.scoped(() =>
      gramOf(
        frame,
        posterior.memberships.column(k),
        all.map((m) => residualsOf(frame, component, m)),
      ),
    )
    return all.flatMap((m) =>
      range(m).map(
        (l) =>
          (posterior.sizes[k] * entries[m * size + l] ** 2) /
            entries[m * (size + 1)] /
            entries[l * (size + 1)] || 0,
      ),
    )
  })
  return (
    sum(squares) - squares.length >
    (components.length * all.length * Math.log(frame.study.size)) / 4
  )
}

/** A few factors cannot make responses oppose one another, so any covariance is a neighbour too. */
export function factorProposals(present: Present): Proposal<Form>[] {
  const { structure } = present
  const { tails, factors, scales } = structure.form
  const most = scales.length - 1
  if (
    most === 0 ||
    (factors === 0 && (present.frame.study.noise.factors === 'never' || !areCorrelated(present)))
  )
    return []
  const counts =
    factors === most
      ? [0, 1, 2, scales.length >> 2].filter((count) => count < factors)
      : [
          Math.floor(1.5 * factors),
          factors + 1,
          factors - 1,
          ...(present.frame.study.size > 3 * most ? [most] : []),
        ]
  return counts
    .filter((count) => count !== factors)
    .map((count) => ({
      structure: withForm(structure, {
        tails: tails === 'cell' ? 'row' : tails,
        factors: factorCount(count, scales.length),
        isSkewed: false,
      }),
      // Correlation distorts every other estimate of a gain, so it is tried first.
      gain: factors === 0 ? Infinity : undefined,
    }))
}

export function skewProposals({
  frame,
  structure,
  components,
  posterior,
}: Present): Proposal<Form>[] {
  const next = withForm(structure, { isSkewed: !structure.form.isSkewed })
  if (structure.form.isSkewed) return [{ structure: next }]
  if (!frame.study.parts.includes('skew') || !isAllowed(frame.study, next)) return []
  const gains = poolsOf(structure).flatMap((pool) =>
    range(structure.support.length).map((m) => {
      const { shapes } = components[pool[0]]
      const members = pool.map((k) => ({
        component: components[k],
        weights: posterior.memberships.column(k),
      }))
      const { gain } = frame.scoped(() =>
        firstSkew(
          sidesOf(frame, members, { ...shapes[shapes.length > 1 ? m : 0], responses: [m] }),
          mostSkew(exactShare(frame, structure, components[pool[0]], m)),
        ),
      )
      return gain * sum(pool.map((k) => posterior.sizes[k]))
    }),
  )
  return [{ structure: next, gain: sum(gains) }]
}
