import type { Loss } from './loss'
import type { Penalty } from './penalty'
import type { WorkingSet } from './working-set'

/** One proximal step on each block in turn. For a single column it is the exact minimiser. */
export function sweep(set: WorkingSet, loss: Loss, penalty: Penalty, lambda: number): void {
  const { starts, steepness, factors } = set
  const { values: coefficients, stride, columns: responses } = set.coefficients
  const pulls = set.pull.values
  for (let block = 0; block < set.blocks; block++) {
    loss.inspect(block)
    const step = steepness[block] > 0 ? 1 / steepness[block] : 0
    const first = starts[block]
    const end = starts[block + 1]
    let squares = 0
    for (let m = 0; m < responses; m++) {
      for (let at = m * stride + first; at < m * stride + end; at++) {
        const target = coefficients[at] + step * pulls[at]
        set.proposal[at] = target
        squares += target * target
      }
    }
    const length = Math.sqrt(squares)
    const kept =
      step * length > 0 ? penalty.shrink(length, step * lambda * factors[block]) / length : 0
    for (let m = 0; m < responses; m++) {
      for (let slot = first; slot < end; slot++) {
        const at = m * stride + slot
        const value = kept > 0 ? kept * set.proposal[at] : 0
        if (value !== coefficients[at]) loss.move(slot, m, value - coefficients[at])
        coefficients[at] = value
      }
    }
  }
}
