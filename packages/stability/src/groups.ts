import type { Groups } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { munkres } from 'munkres'

/** Hennig's rule of thumb: a group with this Jaccard index has been found again. */
export const RECOVERED_JACCARD = 0.75

export interface Partition {
  /** K */
  readonly count: number
  /** Each row's group, from 1; 0 for a row left out. */
  readonly labels: Int32Array
}

/** How one subsample's groups compare with those of all the rows. */
export interface GroupAgreement {
  readonly count: number
  /** For each full-data group, its overlap with its match; null if none of its rows was drawn. */
  readonly jaccard: readonly (number | null)[]
}

export interface GroupStability {
  /** The group's label in the fit to all the rows. */
  readonly label: number
  readonly size: number
  /** The mean Jaccard index with its match, over the subsamples that hold some of its rows. */
  readonly jaccard: number
  /** The share of those subsamples in which that index is 0.75 or more. */
  readonly recovered: number
}

export interface ClusterStability {
  /** K, in the fit to all the rows. */
  readonly count: number
  /** The share of the subsamples that chose that K. */
  readonly share: number
  /** The share of each K that was chosen, by increasing K. */
  readonly counts: readonly { readonly count: number; readonly share: number }[]
  readonly groups: readonly GroupStability[]
}

export function toPartition({ labels, memberships }: Groups): Partition {
  const codes = Int32Array.from(labels, (label) => label ?? 0)
  return { count: codes.reduce((a, b) => Math.max(a, b), memberships.length), labels: codes }
}

/** Matches groups one to one for the largest total Jaccard index, on the rows that both label. */
export function compareGroups(
  reference: Partition,
  refit: Partition,
  rows: Int32Array,
): GroupAgreement {
  const shared = Array.from({ length: reference.count }, () => Array<number>(refit.count).fill(0))
  rows.forEach((row, index) => {
    const [before, after] = [reference.labels[row], refit.labels[index]]
    if (before > 0 && after > 0) shared[before - 1][after - 1]++
  })
  const sizes = shared.map(sum)
  const refitSizes = Array.from({ length: refit.count }, (_, j) => sum(shared.map((row) => row[j])))
  const overlaps = shared.map((row, k) =>
    row.map((both, j) => both && both / (sizes[k] + refitSizes[j] - both)),
  )
  const jaccard = sizes.map((size): number | null => (size > 0 ? 0 : null))
  for (const [k, j] of munkres(overlaps.map((row) => row.map((overlap) => -overlap)))) {
    if (sizes[k] > 0) jaccard[k] = overlaps[k][j]
  }
  return { count: refit.count, jaccard }
}

/** One entry for each subsample: undefined where it gave no groups, which counts against them. */
export function summariseGroups(
  reference: Partition,
  agreements: readonly (GroupAgreement | undefined)[],
): ClusterStability {
  const chosen = agreements.flatMap((agreement) => agreement?.count ?? [])
  const shareOf = (count: number) =>
    chosen.filter((each) => each === count).length / agreements.length
  const groups = Array.from({ length: reference.count }, (_, k) => {
    const overlaps = agreements.flatMap((agreement) => (agreement ? agreement.jaccard[k] : 0) ?? [])
    const trials = Math.max(1, overlaps.length)
    return {
      label: k + 1,
      size: reference.labels.filter((label) => label === k + 1).length,
      jaccard: sum(overlaps) / trials,
      recovered: overlaps.filter((overlap) => overlap >= RECOVERED_JACCARD).length / trials,
    }
  })
  const counts = [...new Set(chosen)].sort((a, b) => a - b)
  return {
    count: reference.count,
    share: shareOf(reference.count),
    counts: counts.map((count) => ({ count, share: shareOf(count) })),
    groups,
  }
}
