import { type Basis, checkNumber, checkOptionNames, createSpec } from '@vs/core'
import { clamp, range } from '@vs/core/numeric'

/** The rank of a value is interpolated between so many quantiles, or two for each term if that is more. */
const FEWEST_KNOTS = 9

export interface CosinesState {
  /** Training values, rising. */
  readonly knots: readonly number[]
  /** u: each one's mid-rank, from 0 for the least to 1 for the greatest. */
  readonly ranks: readonly number[]
  readonly depth: number
}

/** The places, among sorted values, of those that are equal. */
interface Run {
  readonly start: number
  readonly end: number
}

function runFrom(sorted: Float64Array, start: number): Run | undefined {
  let end = start + 1
  while (end < sorted.length && sorted[end] === sorted[start]) end++
  return start < sorted.length ? { start, end } : undefined
}

/** Values at even steps through the rows. Ties keep their neighbours, so that a jump at 0 stays sharp. */
function learnRanks(values: Float64Array, steps: number): Omit<CosinesState, 'depth'> {
  const sorted = values.toSorted()
  const last = sorted.length - 1
  // The same on the mirrored column, so that a change of sign changes no fit.
  const holdsStep = ({ start, end }: Run) =>
    Math.ceil(((start - 0.5) * steps) / last) <= Math.floor(((end - 0.5) * steps) / last)
  const isLong = (run?: Run) => !!run && (run.end - run.start) * steps > last
  const kept: Run[] = []
  for (let before: Run | undefined, run = runFrom(sorted, 0); run; ) {
    const after = runFrom(sorted, run.end)
    if (holdsStep(run) || isLong(before) || isLong(after)) kept.push(run)
    before = run
    run = after
  }
  const middles = kept.map(({ start, end }) => (start + end) / 2)
  const width = middles[middles.length - 1] - middles[0] || 1
  return {
    knots: kept.map(({ start }) => sorted[start]),
    ranks: middles.map((middle) => (middle - middles[0]) / width),
  }
}

/**
 * cos πu, cos 2πu, …, where u is a value's rank. They are bounded and nearly orthogonal however
 * skewed the column is, and stay constant beyond the training values.
 */
export function cosines(options: { readonly depth?: number } = {}): Basis<CosinesState> {
  checkOptionNames('cosines', options, ['depth'])
  const depth = checkNumber('depth', options.depth ?? 4, { integer: true, min: 1, max: 100 })
  return {
    spec: createSpec('cosines', options),
    learn([{ values }]) {
      const learnt = learnRanks(values, Math.max(FEWEST_KNOTS, 2 * depth) - 1)
      return { ...learnt, depth: Math.min(depth, learnt.knots.length - 1) }
    },
    names: (state, [name]) => range(state.depth).map((k) => `${name} cosine ${k + 1}`),
    write({ knots, ranks }, [{ values }], term, out) {
      const last = knots.length - 1
      for (let row = 0; row < out.length; row++) {
        const value = clamp(values[row], knots[0], knots[last])
        let k = 1
        while (k < last && knots[k] < value) k++
        const share = (value - knots[k - 1]) / (knots[k] - knots[k - 1])
        out[row] = Math.cos(
          Math.PI * (term + 1) * (ranks[k - 1] + share * (ranks[k] - ranks[k - 1])),
        )
      }
    },
  }
}
