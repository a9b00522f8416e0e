import type { Selection, Warning } from '@vs/core'
import { byName } from '@vs/core/columns'
import { countOf } from '@vs/core/text'
import { type FalseSelectionBound, falseSelectionBound } from './bound'
import { type ClusterStability, summariseGroups } from './groups'
import type { Refit, RefitInput } from './refit'

export interface VariableStability {
  readonly name: string
  /** The share of the subsamples that selected it. */
  readonly frequency: number
  /** Whether the fit to all the rows selected it. */
  readonly selected: boolean
}

export interface StabilityFigures {
  /** How many were fitted: an even number. */
  readonly subsamples: number
  readonly rowsPerSubsample: number
  /** How many of them the selector refused. Each counts as selecting nothing. */
  readonly refused: number
  readonly threshold: number
  /** The variables whose frequency reaches the threshold, most frequent first. */
  readonly stable: readonly string[]
  /** Every variable that some fit selected, most frequent first. */
  readonly variables: readonly VariableStability[]
  /** q, the mean number of variables selected on a subsample. */
  readonly meanSelected: number
  readonly bound: FalseSelectionBound
  /** Present if the selector finds groups. */
  readonly clusters?: ClusterStability
}

export interface Stability extends StabilityFigures {
  /** The figures in a few sentences. */
  readonly summary: string
}

function rankVariables(full: Selection, refits: readonly Refit[]): VariableStability[] {
  const selected = new Set(full.selected)
  const counts = new Map(full.selected.map((name) => [name, 0]))
  for (const refit of refits) {
    for (const name of new Set(refit.selected)) counts.set(name, (counts.get(name) ?? 0) + 1)
  }
  return Array.from(counts, ([name, count]) => ({
    name,
    frequency: count / refits.length,
    selected: selected.has(name),
  })).sort((a, b) => b.frequency - a.frequency || byName(a, b))
}

export function tally(
  { data, reference }: RefitInput,
  full: Selection,
  refits: readonly Refit[],
  threshold: number,
): StabilityFigures {
  const subsamples = refits.length
  const variables = rankVariables(full, refits)
  const meanSelected =
    refits.reduce((sum, each) => sum + new Set(each.selected).size, 0) / subsamples
  const predictors = data.predictorNames.length
  const agreements = refits.map(({ groups }) => groups)
  return {
    subsamples,
    rowsPerSubsample: data.rowCount >> 1,
    refused: refits.filter(({ refusal }) => refusal !== undefined).length,
    threshold,
    stable: variables.filter(({ frequency }) => frequency >= threshold).map(({ name }) => name),
    variables,
    meanSelected,
    bound: falseSelectionBound({ predictors, meanSelected, threshold, subsamples }),
    ...(reference && { clusters: summariseGroups(reference, agreements) }),
  }
}

export function refusalWarnings(stability: StabilityFigures, refits: readonly Refit[]): Warning[] {
  const { refused, subsamples, rowsPerSubsample } = stability
  if (refused === 0) return []
  const first = refits.find(({ refusal }) => refusal !== undefined)?.refusal
  return [
    {
      code: 'subsamples-refused',
      message: `The selector refused ${refused} of ${subsamples} subsamples of ${countOf(rowsPerSubsample, 'row')}; each counts as selecting nothing. The first refusal: ${first}`,
    },
  ]
}
