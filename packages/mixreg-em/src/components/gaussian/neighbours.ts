import { range, sum } from '@vs/core/numeric'
import type { Frame } from '../../data/frame'
import { MANY_RESPONSES } from '../../data/study'
import type { Posterior, Proposal, Structure } from '../../em/component'
import { fullRank } from '../../em/dimension'
import { type Form, type GaussianComponent, isCoupled } from './form'
import {
  factorProposals,
  isAllowed,
  type Present,
  skewProposals,
  tailProposals,
  withForm,
} from './noise-neighbours'
import { scaleChoices } from './scale-search'

/** A response joins a change of several Scales at once if it gains this much. */
const WORTHWHILE = 5
/** A better origin is worth a refit at this gain. */
const NOTICEABLE = 0.5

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
