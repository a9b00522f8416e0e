import { logChiSquareTail } from '@vs/core/tails'
import { COLUMNS_AT_ONCE, type Screen } from './screen'

/** Two columns are related if their first functions reject independence at this log p-value. */
const RELATED = Math.log(0.01)
const DEPTH = 2

const known = new WeakMap<Screen, Map<number, number[]>>()

function findRelated(screen: Screen, column: number): number[] {
  const { space, rowCount, bases } = screen
  const own = screen.functions(column, DEPTH, 2)
  const found: { other: number; logP: number }[] = []
  for (let start = 0; start < bases.length; start += COLUMNS_AT_ONCE) {
    const functions = bases
      .slice(start, start + COLUMNS_AT_ONCE)
      .map((_, j) => screen.functions(start + j, DEPTH, 2))
    space.scoped(() => {
      const { values, stride } = screen.algebra.cross(own, functions.flat()).sums
      let top = 0
      functions.forEach(({ length }, j) => {
        let energy = 0
        for (let k = 0; k < length; k++, top += stride)
          for (let i = 0; i < own.length; i++) energy += values[top + i] ** 2 / rowCount
        const degrees = length * own.length
        const logP = energy > degrees + 5 ? logChiSquareTail(energy, degrees) : 0
        if (logP < RELATED && start + j !== column) found.push({ other: start + j, logP })
      })
    })
  }
  return found.sort((a, b) => a.logP - b.logP).map(({ other }) => other)
}

/** The columns that are related to one, the closest first. */
export function relatedColumns(screen: Screen, column: number): readonly number[] {
  const lists = known.get(screen) ?? new Map<number, number[]>()
  const list = lists.get(column) ?? findRelated(screen, column)
  known.set(screen, lists.set(column, list))
  return list
}
