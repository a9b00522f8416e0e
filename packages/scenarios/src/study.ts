import { type Context, type Dataset, runTasks, type Selector, type Task } from '@vs/core'
import { adjustedRandIndex } from './agreement'
import { type MixtureDesign, mixtureScenarios } from './mixture-designs'
import { type Mistakes, type Recovery, scoreSelection, summarizeRecovery } from './recovery'
import { type MixtureTruth, simulateMixture } from './simulate-mixture'
import { simulateTable, type TableDesign, tableScenarios } from './tables'

const mixtures = new Map<string, MixtureDesign>(Object.entries(mixtureScenarios))
const tables = new Map<string, TableDesign>(Object.entries(tableScenarios))

/** A scenario by name, since a design holds functions and cannot travel, at a size of its own. */
export interface Sizing {
  readonly scenario: string
  readonly rows: number
  readonly predictors: number
}

type Drawn = { data: Dataset; truth: MixtureTruth | { selected: string[]; clusters?: undefined } }

export const isMixture = (scenario: string) => mixtures.has(scenario)

export function usualSizing(scenario: string): Sizing {
  const { rows, predictors } = mixtures.get(scenario) ?? (tables.get(scenario) as TableDesign)
  return { scenario, rows, predictors }
}

export function drawTable({ scenario, ...size }: Sizing, seed: number): Drawn {
  const mixture = mixtures.get(scenario)
  return mixture
    ? simulateMixture({ ...mixture, ...size }, seed)
    : simulateTable({ ...(tables.get(scenario) as TableDesign), ...size }, seed)
}

export interface Replicate extends Mistakes {
  /** With this seed, --out writes the same table, and `vs select` or `vs cluster` repeats the fit. */
  readonly seed: number
  /** For a mixture: the number of groups found, whether it is right, and the adjusted Rand index. */
  readonly groups?: {
    readonly clusters: number
    readonly isRight: boolean
    readonly agreement: number
  }
}

const replicateTask: Task<Sizing, Selector, Replicate> = {
  name: 'table-replicate',
  async run(sizing, selector, context) {
    const { data, truth } = drawTable(sizing, context.seed)
    const { selected, groups } = await selector.select(data, context)
    const outcome = { seed: context.seed, ...scoreSelection(selected, new Set(truth.selected)) }
    if (truth.clusters === undefined) return outcome
    const clusters = groups?.memberships.length ?? 1
    const agreement = adjustedRandIndex(groups?.labels ?? truth.labels.map(() => 1), truth.labels)
    return { ...outcome, groups: { clusters, isRight: clusters === truth.clusters, agreement } }
  },
}

export const tasks: readonly Task[] = [replicateTask]

export interface TableStudy extends Recovery {
  /** For a mixture: the share of tables with the right number of groups. */
  readonly clustersRight?: number
  /** For a mixture: the mean adjusted Rand index. */
  readonly agreement?: number
  readonly runs: readonly Replicate[]
}

/** Runs a Selector on fresh tables of a scenario, each a task for the context's Executor. */
export async function studyScenario(
  selector: Selector,
  sizing: Sizing,
  replicates: number,
  context: Context = {},
): Promise<TableStudy> {
  const runs = await runTasks(context, replicateTask, sizing, Array(replicates).fill(selector), {
    onDone: (done) => context.onProgress?.({ fraction: done / replicates, stage: 'Simulating' }),
  })
  const groups = runs.flatMap((run) => run.groups ?? [])
  const ofGroups = groups.length > 0 && {
    clustersRight: groups.filter(({ isRight }) => isRight).length / replicates,
    agreement: groups.reduce((sum, { agreement }) => sum + agreement, 0) / replicates,
  }
  return { ...summarizeRecovery(runs), ...ofGroups, runs }
}
