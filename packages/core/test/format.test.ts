import fc from 'fast-check'
import { test } from 'vitest'
import { formatCount } from '../src/text'

test('counts are written as the English locale writes them', () => {
  const counts = fc.oneof(
    fc.maxSafeInteger(),
    fc.nat(),
    fc.nat().map((count) => count / 8),
  )
  const isRight = (count) => formatCount(count) === count.toLocaleString('en')
  fc.assert(fc.property(counts, isRight), { seed: 1 })
})
