import type { Observations, Shape } from '@vs/core'
import type { Group } from './group'
import { fitSubjectVariance } from './intercepts'
import { hasVariance } from './laws'

function joined(parts: readonly Float64Array[]): Float64Array {
  if (parts.length === 1) return parts[0]
  const all = new Float64Array(parts.length * parts[0].length)
  for (const [place, part] of parts.entries()) all.set(part, place * part.length)
  return all
}

/** One shape for some groups: their rows, at each node of their intercepts, make one sample. */
export function fitShapes(pool: readonly Group[], response: number): void {
  const [{ frame, family, observations, noise }] = pool
  if (!family.fitShape) return
  const shape = frame.scoped((): Shape => {
    const parts = pool.flatMap((group) =>
      group.nodes().map((eta) => ({ eta, weights: group.weights })),
    )
    const { y, trials } = observations
    const sample: Observations = {
      ...observations,
      y: joined(parts.map(() => y)),
      trials: trials && joined(parts.map(() => trials)),
      weights: joined(parts.map(({ weights }) => weights)),
    }
    return family.fitShape?.(sample, joined(parts.map(({ eta }) => eta)), noise.shape) ?? []
  })
  const { leastVariance, scale } = frame.study.responses[response]
  const bounded = hasVariance(family.spec)
    ? [Math.max(shape[0], leastVariance * scale * scale)]
    : shape
  for (const group of pool) group.noise = { ...group.noise, shape: bounded }
}

/** No group's variance falls below this share of the largest. */
const LEAST_VARIANCE_RATIO = 0.01

/** Hathaway's bound. A group of mostly censored rows could otherwise pass through its others exactly. */
export function boundVariances(groups: readonly Group[]): void {
  if (groups[0].family.spec.name !== 'censored') return
  const least = LEAST_VARIANCE_RATIO * Math.max(...groups.map(({ noise }) => noise.shape[0]))
  for (const group of groups)
    group.noise = { ...group.noise, shape: [Math.max(group.noise.shape[0], least)] }
}

/** On a logit or log scale. Where each subject always gives the same answer, ω² would grow for ever. */
const MOST_SUBJECT_VARIANCE = 25

/** ω² for some groups. */
export function fitSubjects(pool: readonly Group[]): void {
  const evidence = pool.flatMap((group) => {
    group.expand()
    return group.evidence() ?? []
  })
  const [{ family, noise }] = pool
  const isLinked = family.isDiscrete && family.spec.name !== 'censored'
  const subjectVariance = Math.min(
    fitSubjectVariance(evidence, noise.subjectVariance),
    isLinked ? MOST_SUBJECT_VARIANCE : Infinity,
  )
  for (const group of pool) group.noise = { ...group.noise, subjectVariance }
}
