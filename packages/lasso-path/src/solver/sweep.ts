import type { Penalty } from '../penalties/penalty'
import type { Loss } from './loss'
import type { WorkingSet } from './working-set'

/**
 * One proximal step on each block in turn, or only on those at zero. For a single column it is the
 * exact minimiser.
 */
export function sweep(
  set: WorkingSet,
  loss: Loss,
  penalty: Penalty,
  lambda: number,
  zerosOnly: boolean,
): void {
  const { blocks, starts, norms, factors, lengths, box } = set
  const { values: coefficients, stride, columns: responses } = set.coefficients
  const scores = set.score.values
  const targets = set.proposal.values
  for (let block = 0; block < blocks; block++) {
    if ((zerosOnly && lengths[block] > 0) || norms[block] === 0) continue
    loss.inspect(block)
    const step = 1 / (norms[block] * norms[block])
    const first = starts[block]
    const end = starts[block + 1]
    let squares = 0
    for (let m = 0; m < responses; m++) {
      for (let at = m * stride + first; at < m * stride + end; at++) {
        targets[at] = coefficients[at] + step * scores[at]
        squares += targets[at] * targets[at]
      }
    }
    const reach = Math.sqrt(squares)
    const level = lambda * factors[block]
    // A concave penalty could make a block leap from a local minimum at zero, unseen by the screen.
    if (reach === 0 || (lengths[block] === 0 && reach <= step * level * penalty.slope(0, level)))
      continue
    const free = level > 0 ? penalty.shrink(reach, step * level, level) / reach : 1
    const share = box ? box.shrinkShare(block, free, penalty, step * level, level) : free
    squares = 0
    for (let m = 0; m < responses; m++) {
      for (let slot = first; slot < end; slot++) {
        const at = m * stride + slot
        const value = box ? box.clamp(share * targets[at], slot) : share * targets[at]
        if (value !== coefficients[at]) loss.move(slot, m, value - coefficients[at])
        coefficients[at] = value
        squares += value * value
      }
    }
    lengths[block] = Math.sqrt(squares)
  }
  loss.settle()
}
