import { range } from '@vs/core/numeric'
import type { Matrix } from '@vs/kernels'
import { kindOf } from '../data/variables'
import type { WorkingResidual } from '../em/component'
import { posteriorOf } from '../em/posterior'
import { union, zeros } from '../numbers'
import { type Fit, type Fitted, fitFrom } from './fit'
import type { Search } from './size'

/** A level's groups trade places if that is predicted to gain this much log-likelihood. */
const LEAST_GAIN = 0.5
const MOST_ROUNDS = 6
const STOP = { iterations: 6, tolerance: 0.1 }

/** By level: ℓ of the rows of one group under another's equation, if the level's effect were fitted to them. */
function levelFits(
  codes: Float64Array,
  levels: number,
  weights: Float64Array,
  residuals: readonly WorkingResidual[],
): number[] {
  const fits = zeros(levels)
  for (const { score, curvature, precision } of residuals) {
    const [totals, masses] = [zeros(levels), zeros(levels)]
    for (let row = 0; row < codes.length; row++) {
      totals[codes[row]] += weights[row] * score[row]
      masses[codes[row]] += weights[row] * curvature[row]
      fits[codes[row]] +=
        (weights[row] * (Math.log(precision) - (precision * score[row] ** 2) / curvature[row])) / 2
    }
    for (let level = 0; level < levels; level++)
      fits[level] += (precision * totals[level] ** 2) / masses[level] / 2 || 0
  }
  return fits
}

/** Exchanges two groups' memberships within each level where that pays, and says whether it did anywhere. */
function exchange(
  { frame, study }: Search,
  predictor: number,
  memberships: Matrix,
  pair: readonly number[],
  residuals: readonly WorkingResidual[][],
  sizes: readonly number[],
): boolean {
  const { values: codes, levels = [] } = study.columns[predictor]
  const [first, second] = pair.map((k) => memberships.column(k))
  const [[a, b], [c, d]] = [first, second].map((weights) =>
    pair.map((k) => levelFits(codes, levels.length, weights, residuals[k])),
  )
  const gains = a.map((_, level) => b[level] + c[level] - a[level] - d[level])
  const logOdds = Math.log(sizes[pair[0]] / sizes[pair[1]])
  for (let row = 0; row < frame.weights.length; row++)
    gains[codes[row]] += logOdds * (second[row] - first[row])
  for (let row = 0; row < frame.weights.length; row++) {
    if (gains[codes[row]] > LEAST_GAIN) [first[row], second[row]] = [second[row], first[row]]
  }
  return gains.some((gain) => gain > LEAST_GAIN)
}

function tradeOnce(
  search: Search,
  { fit, posterior }: Fitted,
  predictors: readonly number[],
): Fitted | undefined {
  const { frame, study, models } = search
  const { structure, components, sizes } = fit
  const memberships = frame.matrix(structure.groups)
  memberships.values.set(posterior.memberships.values)
  const hasTraded = frame.scoped(() => {
    const residuals = components.map((component) =>
      range(study.responses.length).map(
        models[structure.model].residuals(frame, component, frame.ones, 'none'),
      ),
    )
    const pairs = range(structure.groups).flatMap((k) => range(k).map((l) => [k, l]))
    return predictors.some((predictor) =>
      pairs.some((pair) => exchange(search, predictor, memberships, pair, residuals, sizes)),
    )
  })
  return hasTraded
    ? fitFrom(search, { components, posterior: posteriorOf(frame, memberships) }, structure, STOP)
    : undefined
}

/**
 * Where each group has its own effect of each level, two groups can have traded places within one
 * level, which EM never undoes. Their slopes then look alike, so those are freed before they trade back.
 */
export function rematchLevels(search: Search, start: Fitted): Fit | undefined {
  const { study } = search
  const { structure } = start.fit
  const own = union(structure.support).filter(
    (variable) => study.columns[variable]?.levels && !structure.shared.includes(variable),
  )
  if (structure.groups === 1 || own.length === 0 || study.subjects) return undefined
  const shared = structure.shared.filter(
    (variable) => kindOf(study, variable) !== 'linear' || study.columns[variable].levels,
  )
  let present = fitFrom(search, start, { ...structure, shared, spread: [] }, STOP)
  let traded: Fit | undefined
  for (let round = 0; present && round < MOST_ROUNDS; round++) {
    present = tradeOnce(search, present, own)
    traded = present?.fit ?? traded
  }
  return traded
}
