/** What more components gain over fewer when there are no more groups, beyond what a criterion charges. */
import { clamp, sum } from '@vs/core/numeric'
import { expand, type Fit } from './fit'
import { regressorCounts, type Search } from './size'

/** The lead that components need for each unit of the root of their entropy. */
const OVERLAP = 1 / 3

/**
 * Slopes can be tilted until one group's residuals fall into bands. With p slopes and
 * n rows, the best of the exp(nH) ways to sort the rows gains up to nH p/(n − p) in log-likelihood.
 */
function bandingGain(search: Search, { structure, sizes }: Fit): number {
  const rows = sum(sizes)
  const counts = regressorCounts(search, structure).map(
    ({ own, common }) => (own - 1) * sizes.length + common,
  )
  const slopes = clamp(Math.min(...counts), 0, rows - 1)
  const logWays = sum(sizes.map((size) => size * Math.log(rows / size) || 0))
  return (logWays * slopes) / (rows - slopes)
}

/**
 * The lead that a fit needs over one with fewer groups. Overlapping components are a flexible
 * density, and mend any small misfit. Their margin grows as a standard error does, so that real
 * groups still pass it on a long table.
 */
export function chanceGain(search: Search, fit: Fit, fewer: Fit): number {
  const overlap = OVERLAP * Math.sqrt(Math.max(fit.entropy - fewer.entropy, 0))
  return Math.max(overlap, fewer.structure.groups === 1 ? bandingGain(search, fit) : 0)
}

/** For each row. Uniform noise, taken for Gaussian, loses 0.18. */
export const MOST_NOISE_GAIN = 0.2

/** How much a fit's score would fall with a freer shape of noise. */
export function noiseGain(search: Search, fit: Fit): number {
  const { frame, study, models } = search
  const { structure, components } = fit
  const gains = frame.scoped(
    () =>
      models[structure.model].freerNoise?.(
        frame,
        structure,
        components,
        expand(search, fit).posterior,
      ) ?? [],
  )
  return sum(
    gains.map(
      ({ gain, dimension }) => Math.max(gain - (dimension * Math.log(study.size)) / 2, 0) || 0,
    ),
  )
}
