import { type Candidate, checkNumber, InputError, type Sample } from '@vs/core'
import { compareNames, type ModelRow } from './models'

/** What is known of a candidate before it is fitted. */
export type ModelSize = Omit<Candidate, 'id' | 'logLikelihood'>

/** What a criterion charges a candidate, in nats. */
export type Penalty = (size: ModelSize & { readonly id?: string }, sample: Sample) => number

export const bicPenalty = ({ dimension }: ModelSize, { rows }: Sample) =>
  (dimension / 2) * Math.log(rows)

/** The extended BIC's, which is the BIC's where nothing is known of the multiplicity. */
export const fallbackPenalty = (candidate: ModelSize, sample: Sample) =>
  bicPenalty(candidate, sample) + (candidate.logMultiplicity ?? 0)

function checkCandidate(candidate: Candidate): void {
  const { id, logLikelihood, dimension } = candidate
  const { logMultiplicity = 0, picks = 0, entropy = 0, smallSampleFactor = 1 } = candidate
  const numbers = [logLikelihood, dimension, logMultiplicity, picks, entropy, smallSampleFactor]
  if (numbers.every(Number.isFinite) && dimension >= 0) return
  const fields = { logLikelihood, logMultiplicity, picks, entropy, smallSampleFactor }
  for (const [field, value] of Object.entries(fields)) {
    checkNumber(`The ${field} of candidate "${id}"`, value)
  }
  checkNumber(`The dimension of candidate "${id}"`, dimension, { min: 0 })
}

export function checkCandidates(candidates: readonly Candidate[], sample: Sample): void {
  if (candidates.length === 0) throw new InputError('There is no candidate to choose from.')
  checkNumber('The number of rows', sample?.rows, { min: 1 })
  candidates.forEach(checkCandidate)
}

/** An optional field that `criterion` cannot do without. */
export function required(
  criterion: string,
  candidate: Parameters<Penalty>[0],
  field: 'logMultiplicity' | 'entropy',
): number {
  const value = candidate[field]
  if (value !== undefined) return value
  // A model that is not fitted yet is charged the least that it could be.
  if (candidate.id === undefined) return 0
  throw new InputError(
    `The criterion ${criterion} needs each candidate's ${field}, and "${candidate.id}" has none.`,
  )
}

/** Candidates as a table of models whose contrast is −ℓ. */
export function toModels(
  candidates: readonly Candidate[],
  shape: (candidate: Candidate) => number,
  complexity = (candidate: Candidate) => candidate.dimension,
): ModelRow[] {
  return candidates.map((candidate) => ({
    model: candidate.id,
    pen: shape(candidate),
    complexity: complexity(candidate),
    contrast: -candidate.logLikelihood,
  }))
}

/** The scores −ℓ + penalty, and the index of the least. A tie goes to the smaller model. */
export function penalise(
  candidates: readonly Candidate[],
  sample: Sample,
  penalty: (candidate: Candidate, sample: Sample) => number,
) {
  const scores = candidates.map((each) => penalty(each, sample) - each.logLikelihood)
  let best = 0
  for (let index = 1; index < scores.length; index++) {
    const order =
      scores[index] - scores[best] ||
      candidates[index].dimension - candidates[best].dimension ||
      compareNames(candidates[index].id, candidates[best].id)
    if (order < 0) best = index
  }
  return { scores, best }
}
