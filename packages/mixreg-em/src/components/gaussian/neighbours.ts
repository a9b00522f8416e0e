import { range, sum } from '@vs/core/numeric'
import type { Frame } from '../../data/frame'
import { MANY_RESPONSES, type Study } from '../../data/study'
import type { Posterior, Proposal, Structure } from '../../em/component'
import { fullRank } from '../../em/dimension'
import { gramOf } from '../../em/normal-equations'
import { densityConstant, distancesOf, residualsOf } from './density'
import { type Form, factorCount, type GaussianComponent, isCoupled } from './form'
import { poolsOf } from './m-step'
import { scaleChoices } from './scale-search'
import { sidesOf } from './shapes'
import { firstSkew } from './skew'
import { studentLikelihood } from './student'

/** Student laws at which heavier tails are probed: ν, and the factor on Σ. */
const TAIL_PROBES = [
  [12, 0.85],
  [4, 0.55],
  [2, 0.15],
]
/** A response joins a change of several Scales at once if it gains this much. */
const WORTHWHILE = 5
/** A better origin is worth a refit at this gain. */
const NOTICEABLE = 0.5

interface Present {
  readonly frame: Frame
  readonly structure: Structure<Form>
  readonly components: readonly GaussianComponent[]
  readonly posterior: Posterior
}

const withForm = (structure: Structure<Form>, change: Partial<Form>) => ({
  ...structure,
  form: { ...structure.form, ...change },
})

/** Whether the options allow this noise, and it is a model of its own on this Structure. */
function isAllowed({ noise }: Study, structure: Structure<Form>): boolean {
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

function tailProposals(present: Present): Proposal<Form>[] {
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
function factorProposals(present: Present): Proposal<Form>[] {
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

function skewProposals({ frame, structure, components, posterior }: Present): Proposal<Form>[] {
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
        ),
      )
      return gain * sum(pool.map((k) => posterior.sizes[k]))
    }),
  )
  return [{ structure: next, gain: sum(gains) }]
}

/** A Scale can do the work of skew and uneven spread, so it is also tried in their place. */
function scaleProposals({ frame, structure, components, posterior }: Present): Proposal<Form>[] {
  const { scales, isSkewed } = structure.form
  if (
    !frame.study.parts.includes('scale') ||
    (isCoupled(structure) && scales.length > MANY_RESPONSES)
  )
    return []
  const changes = range(scales.length)
    .flatMap((m) =>
      frame
        .scoped(() => scaleChoices(frame, structure, components, posterior, m))
        .map((choice) => ({ ...choice, m })),
    )
    .filter(({ scale, gain }) => !scale || gain > NOTICEABLE)
    .sort((a, b) => b.gain - a.gain)
  const together = changes.filter(({ gain }) => gain > WORTHWHILE)
  return [
    ...(together.length > 1 ? [together] : []),
    ...changes.slice(0, 3).map((each) => [each]),
  ].flatMap((own) => {
    const next = withForm(structure, {
      scales: scales.map((scale, m) => (own.find((each) => each.m === m) ?? { scale }).scale),
    })
    const gain = sum(own.map((each) => each.gain))
    const bare = { ...withForm(next, { isSkewed: false }), spread: [] }
    return [
      { structure: next, gain },
      ...(isSkewed || structure.spread.length > 0 ? [{ structure: bare, gain }] : []),
    ]
  })
}

/** Each group's rank raised or lowered, by one or by all that its eigenvalues allow. */
function rankProposals({ frame, structure, components }: Present): Proposal<Form>[] {
  const { ranks = [] } = structure
  return ranks.flatMap((rank, k) => {
    const worth = (count: number) => sum((components[k].rankGains ?? []).slice(0, count))
    return range(fullRank(frame.study, structure) + 1)
      .filter((next) => next !== rank)
      .map((next) => ({
        structure: { ...structure, ranks: ranks.with(k, next) },
        gain: Math.abs(next - rank) === 1 ? undefined : worth(next) - worth(rank),
      }))
  })
}

export function neighbours(
  frame: Frame,
  structure: Structure<Form>,
  components: readonly GaussianComponent[],
  posterior: Posterior,
): Proposal<Form>[] {
  const present = { frame, structure, components, posterior }
  const factors = factorProposals(present)
  const isUrgent =
    structure.form.factors === 0 && factors.length > 0 && structure.support.length > MANY_RESPONSES
  return [
    ...factors,
    ...(isUrgent
      ? []
      : [rankProposals, tailProposals, skewProposals, scaleProposals].flatMap((propose) =>
          propose(present),
        )),
  ].filter((each) => isAllowed(frame.study, each.structure))
}
