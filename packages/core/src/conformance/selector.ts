import type { Selection } from '../contracts/selector'
import { assembleDataset, type Dataset } from '../data/dataset'
import type { BareSelector } from '../plugins/parts'
import { completeSelection } from '../plugins/results'
import { type Context, type Executor, inlineExecutor } from '../run/executor'
import { DEFAULT_SEED } from '../run/random'
import { trimViews } from '../run/remote'
import {
  type Check,
  type CheckOptions,
  demand,
  demandCoping,
  demandSame,
  demandSerialisable,
  make,
  sharedChecks,
} from './check'
import { awkwardVersions, exampleDataset, inOtherUnits } from './data'

/** Work already under way may still report, but a selector that goes on for longer is not listening. */
const MOST_REPORTS_AFTER_ABORT = 3

export interface SelectorCheckOptions<Options, Input> extends CheckOptions<Options> {
  /**
   * Makes a fresh copy of an input with a clear answer. The default is a small table whose response
   * is linear in two predictors. The checks on columns apply only if it is a Dataset.
   */
  readonly input?: () => Input
}

type Select<Input> = (input: Input, context?: Context) => Promise<Selection>

const isDataset = (input: unknown): input is Dataset => 'predictorNames' in Object(input)

/** Runs jobs as far from inline as the contract allows: last first, and on copies. */
const awkwardExecutor: Executor = {
  async run(batch) {
    const input = structuredClone(trimViews(batch.input)) as typeof batch.input
    const results = await inlineExecutor.run({ ...batch, input, jobs: batch.jobs.toReversed() })
    return structuredClone(trimViews(results.reverse())) as typeof results
  },
}

/** The checks for the Selector that `factory` makes. */
export function selectorChecks<Options, Input = Dataset>(
  factory: (options: Options) => BareSelector<Input>,
  settings: SelectorCheckOptions<Options, Input> = {},
): Check[] {
  const { input = exampleDataset as () => Input } = settings
  const apply = async (selector: BareSelector<Input>, data: Input, context?: Context) =>
    completeSelection(await selector.select(data, { seed: DEFAULT_SEED, ...context }), data, 'It')
  const subject = { ...settings, factory, input, apply }
  const select: Select<Input> = (data, context) => apply(make(subject), data, context)
  return [
    ...sharedChecks(subject),
    ...contextChecks(select, input),
    ...(isDataset(input()) ? tableChecks(select as Select<unknown>, input as () => Dataset) : []),
  ]
}

function contextChecks<Input>(select: Select<Input>, input: () => Input): Check[] {
  const finishes = (context: Context) =>
    select(input(), context).then(
      () => true,
      () => false,
    )
  return [
    {
      id: 'executor',
      name: 'gives the same result on any Executor, watched or not',
      async run() {
        const elsewhere = await select(input(), { executor: awkwardExecutor, onProgress() {} })
        demandSame(await select(input()), elsewhere, 'Run another way, it gave another result.')
      },
    },
    {
      id: 'abort',
      name: 'stops when its signal is aborted',
      async run() {
        demand(!(await finishes({ signal: AbortSignal.abort() })), 'It ignored an aborted signal.')
        const controller = new AbortController()
        let lateReports = -1
        const onProgress = () => {
          controller.abort()
          lateReports++
        }
        await finishes({ signal: controller.signal, onProgress })
        demand(lateReports <= MOST_REPORTS_AFTER_ABORT, 'It went on working after an abort.')
      },
    },
  ]
}

function tableChecks(select: Select<Dataset>, input: () => Dataset): Check[] {
  const namesFrom = async (data: Dataset) => (await select(data)).selected.toSorted()
  const demandSameNames = async (change: string, changed: Dataset) => {
    const [before, after] = [await namesFrom(input()), await namesFrom(changed)]
    demandSame(before, after, `It selected [${before}], but [${after}] ${change}.`)
  }
  return [
    {
      id: 'column-order',
      name: 'selects the same variables in any column order',
      run() {
        const data = input()
        const reversed = assembleDataset({ ...data, predictors: data.predictors.toReversed() })
        return demandSameNames('with the columns reversed', reversed)
      },
    },
    {
      id: 'units',
      name: 'selects the same variables in any units',
      run: () => demandSameNames('in other units', inOtherUnits(input())),
    },
    {
      id: 'bad-input',
      name: 'answers awkward data with a sound result or an InputError',
      async run() {
        for (const [what, data] of Object.entries(awkwardVersions(input))) {
          await demandCoping(what, async () => demandSerialisable(await select(data)))
        }
      },
    },
  ]
}
