import { type Context, checkChoice, InputError, type PlotView, type TableView } from '@vs/core'
import { countOf } from '@vs/core/text'
import { minimaxLowerBound, type Plan, planSampleSize } from '@vs/lower-bounds'
import { type CoefficientsInput, exampleSignal, type SignalShape } from '@vs/sequence-model'
import {
  type CoefficientOptions,
  exactError,
  MOST_EXACT_RELEVANT,
  sequenceSelectors,
  studyRecovery,
} from '@vs/threshold-selectors'
import { compute } from '../compute'
import { DEFAULT_CLASS, DEFAULT_RATIO, type Findings, type SimulateFlags } from './simulate-flags'
import { RECOVERY_COLUMNS, recoveryCells, stepOf } from './simulate-summary'

const DEFAULT_REPLICATES = 500
const DEFAULT_DIMENSION = 1000
const DEFAULT_SIZE_COUNT = 6

type Method = keyof typeof sequenceSelectors
const METHODS = Object.keys(sequenceSelectors) as Method[]

/** From the n that no method can do without, to the n that is proved to be enough. */
function sizesAcross({ necessary, sufficient }: Plan): number[] {
  if (sufficient.n === null)
    throw new InputError('--n is needed: the proved sample size is too large.')
  const first = necessary?.log10 ?? sufficient.log10 - 1
  const step = (sufficient.log10 - first) / (DEFAULT_SIZE_COUNT - 1)
  const sizes = Array.from({ length: DEFAULT_SIZE_COUNT }, (_, i) => 10 ** (first + i * step))
  return sizes.map((n) => Number(n.toPrecision(3)))
}

/** The estimator as `vs bounds` would tune it, with the user's options on top. */
function selectorOf(method: Method, plan: Plan, { tuning = 'level', option }: SimulateFlags) {
  const family = method === 'sequence-blocks' ? method : 'coefficients'
  const planned = plan.estimators.find(
    (each) => each.estimator === family && each.tuning === tuning,
  )
  const options = {
    ...planned?.options,
    ...(option?.threshold !== undefined && { alpha: undefined }),
    ...option,
  }
  return sequenceSelectors[method](options as CoefficientOptions)
}

interface Setting {
  readonly method: Method
  readonly plan: Plan
  readonly n: number
}

async function measure(
  { method, plan, n }: Setting,
  signal: CoefficientsInput,
  flags: SimulateFlags,
  context: Context,
) {
  const { d, relevant } = plan.query
  const selector = selectorOf(method, plan, flags)
  const { replicates = DEFAULT_REPLICATES } = flags
  const study = await studyRecovery(selector, { d, n, signal }, { replicates }, context)
  const hasFormula = method === 'coefficients' && relevant <= MOST_EXACT_RELEVANT
  return {
    ...study,
    simulation: study.method,
    method,
    options: selector.spec.options,
    d,
    n,
    exactError: hasFormula ? exactError(selector, { d, n, signal }).error : null,
    errorLowerBound: minimaxLowerBound({ ...plan.query, n }).error,
  }
}

type Result = Omit<Awaited<ReturnType<typeof measure>>, 'warnings'>

function tableOf(results: readonly Result[]): TableView {
  return {
    kind: 'table',
    title: 'Recovery',
    columns: ['method', 'd', 'n', ...RECOVERY_COLUMNS, 'exact error', 'minimax bound'],
    rows: results.map((each) => [
      each.simulation === 'bound' ? `${each.method} (at most)` : each.method,
      each.d,
      each.n,
      ...recoveryCells(each),
      each.exactError,
      each.errorLowerBound,
    ]),
  }
}

function plotOf(results: readonly Result[], methods: readonly Method[], { query }: Plan): PlotView {
  const curve = (name: string, method: Method, y: (result: Result) => number) => {
    const own = results.filter((each) => each.d === query.d && each.method === method)
    return { name, x: own.map(({ n }) => n), y: own.map(y) }
  }
  return {
    kind: 'plot',
    section: 'Error against sample size',
    title: countOf(query.d, 'variable'),
    caption: 'The dashed bound is for the hardest function of the class; this one may be easier.',
    x: { label: 'sample size n', log: true },
    y: { label: 'chance of a wrong selection' },
    curves: [
      ...methods.map((method) => curve(method, method, ({ errorRate }) => errorRate)),
      { ...curve('minimax bound', methods[0], (each) => each.errorLowerBound), style: 'dashed' },
    ],
    rules: [{ axis: 'y', value: query.error, label: 'target' }],
  }
}

export async function studySequence(shape: string, flags: SimulateFlags): Promise<Findings> {
  const { relevant, kappa, sparsity, error } = { ...DEFAULT_CLASS, ...flags }
  const smoothness = flags.smoothness ?? kappa * DEFAULT_RATIO
  const functionClass = { relevant, kappa, smoothness }
  const plans = (flags.d ?? [DEFAULT_DIMENSION]).map((d) =>
    planSampleSize({ ...functionClass, d, sparsity, error }),
  )
  const signal = exampleSignal(shape as SignalShape, functionClass)
  const methods =
    flags.method === undefined ? METHODS : [checkChoice('--method', flags.method, METHODS)]
  const settings = plans.flatMap((plan) => {
    const sizes = flags.n?.toSorted((a, b) => a - b) ?? sizesAcross(plan)
    return methods.flatMap((method) => sizes.map((n) => ({ method, plan, n })))
  })
  const { result: studies, seconds } = await compute(
    flags,
    ['threshold-selectors'],
    async (context) => {
      const measured = []
      for (const [i, setting] of settings.entries()) {
        measured.push(await measure(setting, signal, flags, stepOf(context, i, settings.length)))
      }
      return measured
    },
  )
  const results = studies.map(({ warnings: _, ...result }) => result)
  return {
    summary: `The ${shape} signal on ${countOf(relevant, 'variable')}, with κ = ${kappa} and L = ${smoothness}: ${countOf(results[0].replicates, 'replicate')} of each setting.`,
    json: { ...functionClass, results },
    views: [...plans.map((plan) => plotOf(results, methods, plan)), tableOf(results)],
    warnings: studies.find(({ warnings }) => warnings.length > 0)?.warnings ?? [],
    seconds,
  }
}
