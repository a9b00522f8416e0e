import type { Warning } from '@vs/core'
import { formatCount } from '@vs/core/text'
import type { Accuracy } from '@vs/models'
import type { AnyPrediction } from './predict-output'

function poolAccuracy(a: Accuracy | undefined, b: Accuracy): Accuracy {
  if (!a) return b
  const rows = a.rows + b.rows
  const mean = (x?: number, y?: number) =>
    x === undefined || y === undefined ? undefined : (a.rows * x + b.rows * y) / rows
  return {
    rows,
    error: Math.sqrt((a.rows * a.error ** 2 + b.rows * b.error ** 2) / rows),
    coverage: mean(a.coverage, b.coverage),
    misclassified: mean(a.misclassified, b.misclassified),
  }
}

/** What is kept of the predictions for a table's parts: the first, and totals over all. */
export class Tally {
  rowCount = 0
  private first?: AnyPrediction
  private partCount = 0
  private readonly accuracy = new Map<string, Accuracy>()
  private readonly remarks = new Map<
    string,
    { message: string; from: number; to: number; parts: number }
  >()
  private readonly aboutFile = new Map<string, Warning>()

  add(prediction: AnyPrediction, part: { rowCount: number; warnings: readonly Warning[] }): void {
    this.first ??= prediction
    for (const [name, accuracy] of Object.entries(prediction.accuracy ?? {})) {
      this.accuracy.set(name, poolAccuracy(this.accuracy.get(name), accuracy))
    }
    const [from, to] = [this.rowCount + 1, this.rowCount + part.rowCount]
    for (const warning of prediction.warnings) {
      const { code, message } = warning
      if (part.warnings.includes(warning) || code === 'fewer-columns')
        this.aboutFile.set(message, warning)
      else {
        const remark = this.remarks.get(code) ?? { message, from, to, parts: 0 }
        this.remarks.set(code, { ...remark, parts: remark.parts + 1 })
      }
    }
    this.rowCount = to
    this.partCount++
  }

  /** The first part's prediction, with the accuracy and the warnings of all. */
  get summary(): AnyPrediction {
    const first = this.first as AnyPrediction
    if (this.partCount === 1) return first
    const remarks = [...this.remarks].map(([code, { message, from, to, parts }]) => ({
      code,
      message: `In rows ${formatCount(from)} to ${formatCount(to)}, counted here from 1: ${message}${parts > 1 ? ' Later rows have more.' : ''}`,
    }))
    return {
      ...first,
      accuracy: Object.fromEntries(this.accuracy),
      warnings: [...this.aboutFile.values(), ...remarks],
    }
  }
}
