import {
  type Candidate,
  type Choice,
  type Criterion,
  InputError,
  type Sample,
  type Warning,
} from '@vs/core'
import { type Frame, frameOf } from '../data/frame'
import type { Study } from '../data/study'
import { logJacobian } from '../model/from-fit'
import { clamp } from '../numbers'
import { workOf } from './effort'
import { assess, byMerit, entropyOf, type Fit, isSound, refit } from './fit'
import { sizeOf } from './structure'

const MOST_POLISHES = 8
/** Slow convergence must not cost minutes on a large model. */
const POLISH_WORK = 3e9

/** Runs EM to convergence. */
export function polish(frame: Frame, fit: Fit): Fit {
  const { structure } = fit
  const rows = frame.study.weights.length
  const iterations = clamp(POLISH_WORK / workOf(frame.study, structure), 20, 2000)
  // A factor's own variance can creep towards zero for ever, gaining nothing that matters.
  const tolerance = Math.max(structure.noise.factors > 0 ? 1e-3 : 1e-8, 1e-10 * rows)
  return refit(frame, fit, structure, { iterations, tolerance }) ?? fit
}

/** A fit with K groups when the search found none: the largest group of a smaller fit, halved. */
function withHalvedGroups(fit: Fit, groups: number): Fit {
  if (fit.sizes.length >= groups) return fit
  const k = fit.sizes.indexOf(Math.max(...fit.sizes))
  const twice = <Item>(items: readonly Item[], half: Item) => [...items.with(k, half), half]
  const { columns, coefficients } = fit.gates[k]
  const { ranks } = fit.structure
  const halved = {
    ...fit,
    structure: {
      ...fit.structure,
      groups: fit.sizes.length + 1,
      ...(ranks && { ranks: twice(ranks, ranks[k]) }),
    },
    components: twice(fit.components, fit.components[k]),
    gates: twice(fit.gates, {
      columns,
      coefficients: coefficients.with(0, coefficients[0] - Math.LN2),
    }),
    sizes: twice(fit.sizes, fit.sizes[k] / 2),
  }
  return withHalvedGroups(halved, groups)
}

export interface Chosen {
  readonly fit: Fit
  /** The collection, in the order of the candidates. */
  readonly fits: readonly Fit[]
  readonly candidates: readonly Candidate[]
  readonly sample: Sample
  /** The criterion's name. */
  readonly criterion: string
  readonly choice: Choice
  readonly warnings: readonly Warning[]
}

/** The sound fits with enough groups, unless halving a group beats them all: then the least bad fit. */
function eligible(frame: Frame, all: readonly Fit[], leastGroups: number): Fit[] {
  const sorted = all.toSorted(byMerit)
  if (sorted.length === 0)
    throw new InputError(`Too few rows for ${leastGroups} groups: lower clusters.`)
  const enough = sorted.filter(({ structure }) => structure.groups >= leastGroups)
  const sound = enough.filter(isSound)
  if (sorted[0] === enough[0]) return sound.length > 0 ? sound : enough.slice(0, 1)
  const halved = withHalvedGroups(sorted[0], leastGroups)
  const fallback = assess(frame, halved.structure, halved)
  if (sound[0]?.score < fallback.score) return sound
  return [fallback, ...enough].sort((a, b) => a.score - b.score).slice(0, 1)
}

/** Applies the criterion, and applies it again whenever running its choice to convergence changes it. */
export function choose(
  study: Study,
  found: readonly Fit[],
  leastGroups: number,
  criterion: Criterion,
): Chosen {
  const frame = frameOf(study)
  const sample = {
    rows: study.size,
    predictors: study.variables.length,
    responses: study.responses.length,
  }
  const shift = study.size * logJacobian(study)
  const candidateOf = (fit: Fit, index: number): Candidate => ({
    id: `K${fit.structure.groups}-${index + 1}`,
    logLikelihood: fit.earned - shift,
    ...sizeOf(study, fit.structure, fit.sizes),
    entropy: entropyOf(frame, fit),
  })
  const fits = eligible(frame, found, leastGroups)
  const candidates = fits.map(candidateOf)
  const polished = new Set<Fit>()
  const fewer = found.some(
    (fit) => isSound(fit) && fit.score < fits[0].score + 1e-9 && fit.structure.groups < leastGroups,
  )
  const message = 'Fewer groups than were asked for fit better.'
  const warnings = fewer ? [{ code: 'fewer-groups', message }] : []
  for (;;) {
    const choice = criterion.choose(candidates, sample)
    const index = candidates.findIndex(({ id }) => id === choice.id)
    if (index < 0)
      throw new InputError(`The criterion chose "${choice.id}", which is not a candidate.`)
    const fit = fits[index]
    if (polished.has(fit) || polished.size > MOST_POLISHES)
      return {
        fit,
        fits,
        candidates,
        sample,
        criterion: criterion.spec?.name ?? 'given',
        choice,
        warnings,
      }
    const better = polish(frame, fit)
    polished.add(better)
    if (isSound(better) || fits.length === 1) {
      fits[index] = better
      candidates[index] = { ...candidateOf(better, index), id: choice.id }
    } else {
      fits.splice(index, 1)
      candidates.splice(index, 1)
    }
  }
}
