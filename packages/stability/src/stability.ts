import {
  type BareSelector,
  type Context,
  checkNumber,
  checkOptionNames,
  createSpec,
  type DataInput,
  type Dataset,
  DEFAULT_SEED,
  datasetOf,
  deriveSeed,
  InputError,
  runTasks,
  type Selection,
  type Selector,
  toSelector,
} from '@vs/core'
import { countOf } from '@vs/core/text'
import { forResampling, spreadCounts } from '@vs/design'
import { THRESHOLD_LIMITS } from './bound'
import { describeStability, stabilityViews } from './describe'
import { toPartition } from './groups'
import { type Refit, type RefitArgs, type RefitInput, refitTask } from './refit'
import { refusalWarnings, type Stability, tally } from './tally'

const DEFAULT_SUBSAMPLES = 100
const MOST_SUBSAMPLES = 100_000
const DEFAULT_THRESHOLD = 0.6
/** The fit to all the rows takes about as long as this many fits to half of them. */
const COST_OF_FULL_FIT = 2

export interface StabilityOptions<Model = unknown> {
  readonly selector: BareSelector<Dataset, Model>
  /** How many half-samples to fit. Default 100. An odd number is rounded up, to make pairs. */
  readonly subsamples?: number
  /** τ, the frequency from which a variable counts as stable: above 0.5. Default 0.6. */
  readonly threshold?: number
}

/** The Selection of all the rows, unchanged but for more views and warnings. */
export interface StableSelection<Model = unknown> extends Selection<Model> {
  /** For every predictor, the share of the subsamples that selected it. */
  readonly frequencies: Readonly<Record<string, number>>
  readonly stability: Stability
}

export interface StabilitySelector<Model = unknown> extends Selector<DataInput, Model> {
  select(input: DataInput, context?: Context): Promise<StableSelection<Model>>
}

/** The context of a step that takes the overall progress from `from` to `to`. */
function during(context: Context, from: number, to: number): Context {
  const { onProgress } = context
  if (!onProgress) return context
  return {
    ...context,
    onProgress: ({ fraction, stage }) =>
      onProgress({ fraction: Math.min(to, from + fraction * (to - from)), stage }),
  }
}

async function refitPairs(
  selector: Selector,
  input: RefitInput,
  pairs: number,
  context: Context,
): Promise<Refit[]> {
  const args = Array.from({ length: 2 * pairs }, (_, index): RefitArgs => {
    const splitSeed = deriveSeed(context.seed ?? DEFAULT_SEED, 'split', index >> 1)
    return { selector, splitSeed, half: index % 2 === 0 ? 0 : 1 }
  })
  const refits = await runTasks(context, refitTask, input, args, {
    onDone: (done) => context.onProgress?.({ fraction: done / args.length, stage: 'subsamples' }),
  })
  if (refits.some(({ refusal }) => refusal === undefined)) return refits
  const rows = countOf(input.data.rowCount >> 1, 'row')
  throw new InputError(
    `Stability cannot be measured: the selector refused every subsample of ${rows}. ${refits[0].refusal}`,
  )
}

/** Complementary-pairs stability selection (Shah and Samworth) around any Selector. */
export function stability<Model>(options: StabilityOptions<Model>): StabilitySelector<Model> {
  if (typeof options?.selector?.select !== 'function') {
    throw new InputError('stability needs the option "selector": the Selector to refit.')
  }
  checkOptionNames('stability', options, ['selector', 'subsamples', 'threshold'])
  const selector = toSelector(options.selector)
  const { subsamples = DEFAULT_SUBSAMPLES, threshold = DEFAULT_THRESHOLD } = options
  checkNumber('subsamples', subsamples, { integer: true, min: 2, max: MOST_SUBSAMPLES })
  checkNumber('threshold', threshold, THRESHOLD_LIMITS)
  const fullShare = COST_OF_FULL_FIT / (COST_OF_FULL_FIT + subsamples)
  const pairs = Math.ceil(subsamples / 2)

  return {
    spec: createSpec('stability', options),
    modules: selector.modules,
    async select(given, context = {}) {
      context.signal?.throwIfAborted()
      const data = datasetOf(given)
      if (data.rowCount < 2) throw new InputError('Stability needs at least 2 rows to halve.')
      const full = await selector.select(data, during(context, 0, fullShare))
      const input = {
        // Groups are compared row by row.
        data: forResampling(full.groups ? data : spreadCounts(data)),
        reference: full.groups && toPartition(full.groups),
      }
      const refits = await refitPairs(selector, input, pairs, during(context, fullShare, 1))
      const result = tally(input, full, refits, threshold)
      const shares = new Map(result.variables.map(({ name, frequency }) => [name, frequency]))
      return {
        ...full,
        frequencies: Object.fromEntries(
          data.predictorNames.map((name) => [name, shares.get(name) ?? 0]),
        ),
        stability: { ...result, summary: describeStability(result) },
        views: [...(full.views ?? []), ...stabilityViews(result)],
        warnings: [...full.warnings, ...refusalWarnings(result, refits)],
      }
    },
  }
}
