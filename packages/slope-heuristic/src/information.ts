import { type Criterion, checkNumber, checkOptionNames, createSpec, type Spec } from '@vs/core'
import {
  bicPenalty,
  checkCandidates,
  type Penalty,
  penalise,
  required,
  toModels,
} from './candidates'
import { bestOfEachShape } from './models'
import { slopeView } from './views'

export type NoOptions = Readonly<Record<string, never>>

/** A criterion whose penalty is known in advance. */
function fixedPenalty(spec: Spec, optionNames: readonly string[], penalty: Penalty): Criterion {
  checkOptionNames(spec.name, spec.options, optionNames)
  return {
    spec,
    penalty,
    choose(candidates, sample) {
      checkCandidates(candidates, sample)
      const { scores, best } = penalise(candidates, sample, penalty)
      const models = toModels(candidates, ({ dimension }) => dimension)
      const labels = { pen: 'dimension', fit: 'log-likelihood' }
      return {
        id: candidates[best].id,
        scores,
        diagnostics: { rule: spec.name },
        warnings: [],
        views: [slopeView(bestOfEachShape(models), models[best], labels)],
      }
    },
  }
}

/** Akaike's criterion: −ℓ + D. */
export function aic(options: NoOptions = {}): Criterion {
  return fixedPenalty(createSpec('aic', options), [], ({ dimension }) => dimension)
}

/** Schwarz's criterion: −ℓ + (D/2) log n. */
export function bic(options: NoOptions = {}): Criterion {
  return fixedPenalty(createSpec('bic', options), [], bicPenalty)
}

export interface ExtendedBicOptions {
  /** γ, the weight of the multiplicity. Default 1; 0 gives the BIC. */
  readonly gamma?: number
}

/** Chen and Chen's extended BIC: −ℓ + (D/2) log n + γc, with c the candidate's `logMultiplicity`. */
export function extendedBic(options: ExtendedBicOptions = {}): Criterion {
  const gamma = checkNumber('gamma', options.gamma ?? 1, { min: 0 })
  return fixedPenalty(
    createSpec('ebic', options),
    ['gamma'],
    (candidate, sample) =>
      bicPenalty(candidate, sample) + gamma * required('ebic', candidate, 'logMultiplicity'),
  )
}

/** The integrated completed likelihood: the BIC plus the `entropy`, so groups must be distinct. */
export function icl(options: NoOptions = {}): Criterion {
  return fixedPenalty(
    createSpec('icl', options),
    [],
    (candidate, sample) => bicPenalty(candidate, sample) + required('icl', candidate, 'entropy'),
  )
}
