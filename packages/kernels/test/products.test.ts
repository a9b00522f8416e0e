import { crossProduct, Workspace } from '@vs/kernels'
import { expect, test } from 'vitest'
import { naiveDot, randomMatrix } from './helpers'

test('crossProduct is the naive product at every remainder of its tiles and blocks', () => {
  const space = new Workspace(1e6)
  for (const rows of [1, 2, 3, 9, 511, 514])
    for (const left of [1, 2, 3, 4, 5, 7, 64, 67])
      for (const right of [1, 2, 3])
        space.scoped(() => {
          const a = randomMatrix(space, rows, left)
          const b = randomMatrix(space, rows, right)
          const out = randomMatrix(space, left, right)
          crossProduct(space, a, b, out)
          for (let i = 0; i < left; i++)
            for (let j = 0; j < right; j++)
              expect(out.column(j)[i]).toBeCloseTo(naiveDot(a.column(i), b.column(j)), 10)
        })
})
