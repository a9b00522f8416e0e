import type { Context } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import type { Recovery } from '@vs/scenarios'

export const RECOVERY_COLUMNS = ['error', '95% interval', 'missed any', 'false any', 'Hamming']

export function recoveryCells(recovery: Recovery): (string | number)[] {
  const { errorRate, errorInterval, missRate, falseRate, hamming } = recovery
  const interval = errorInterval.map((end) => formatNumber(end, 2)).join(' to ')
  return [errorRate, interval, missRate, falseRate, hamming]
}

/** The context of one of several equal steps, whose progress counts towards the whole. */
export function stepOf(context: Context, step: number, steps: number): Context {
  return {
    ...context,
    onProgress: ({ fraction, stage }) =>
      context.onProgress?.({ fraction: (step + fraction) / steps, stage }),
  }
}
