import type { Dataset } from '@vs/core'
import { weighEvidence } from '@vs/core/columns'

/** What a table is worth to a Criterion. */
export interface Evidence {
  /** n */
  readonly rows: number
  /** Of the refits that it compares. */
  readonly weights?: Float64Array
}

export function evidenceOf(data: Dataset): Evidence {
  const { rowCount, weights } = data
  const count = weights?.reduce((total, weight) => total + weight) ?? rowCount
  return weighEvidence(data) ?? { rows: Math.max(rowCount, count), weights }
}
