import { createCatalog, fromXY } from '@vs/core'
import { criterionChecks, familyChecks, selectorChecks } from '@vs/core/conformance'
import { componentChecks } from '@vs/mixreg-em/conformance'
import { describe, expect, test } from 'vitest'
import * as plugin from '../src'

describe('forward', () => {
  for (const check of selectorChecks(plugin.selectors.forward)) test(check.name, check.run)

  test('shares out the variance of orthogonal effects', async () => {
    const sign = (row, bit) => ((row >> bit) & 1 ? 1 : -1)
    const x = Array.from({ length: 64 }, (_, row) => [0, 1, 2].map((bit) => sign(row, bit)))
    const y = x.map(([a, , c], row) => 2 * a + 3 * c + sign(row, 5))
    const { evidence } = await createCatalog([plugin]).selector('forward').select(fromXY(x, y))
    expect(evidence).toEqual([
      { name: 'x3', strength: expect.closeTo(9 / 14, 12) },
      { name: 'x1', strength: expect.closeTo(4 / 14, 12) },
    ])
  })
})

describe('hq', () => {
  for (const check of criterionChecks(plugin.criteria.hq)) test(check.name, check.run)
})

describe('inverse-gaussian', () => {
  const family = plugin.families['inverse-gaussian']()
  const y = Float64Array.from({ length: 40 }, (_, row) => 0.5 + ((row * 7) % 11) / 4)
  for (const check of familyChecks(family, { observations: { name: 'y', y } }))
    test(check.name, check.run)
})

describe('laplace', () => {
  for (const check of componentChecks(plugin.components.laplace)) test(check.name, check.run)
})
