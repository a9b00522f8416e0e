import { createCatalog, createSpec } from '@vs/core'
import { contentHash, describeJob, packJob, serveJob, unpackOutcome } from '@vs/core/remote'
import { expect, test } from 'vitest'

test('different contents get different hashes', async () => {
  const values = [
    ...[0, -0, '0', 0n, null, undefined, Number.NaN, [], {}, [[]], [0], ['0,0'], [0, 0], { 0: 0 }],
    ...[
      new Set([0]),
      new Map([[0, 0]]),
      new Date(0),
      new Date(1),
      Float64Array.of(0),
      Int32Array.of(0, 0),
    ],
    [Uint8Array.of(1), Uint8Array.of(2, 3)],
    [Uint8Array.of(1, 2), Uint8Array.of(3)],
  ]
  expect(new Set(await Promise.all(values.map(contentHash))).size).toBe(values.length)
})

test('a hash covers every block of a long array, and nothing outside a view', async () => {
  const long = new Float64Array(300_000)
  const edits = [0, 131_071, 131_072, 299_999].map((index) => long.with(index, 1))
  expect(new Set(await Promise.all([long, ...edits].map(contentHash))).size).toBe(5)
  expect(await contentHash(edits[0].subarray(1, 9))).toBe(await contentHash(new Float64Array(8)))
})

const catalog = createCatalog([
  {
    criteria: { any: () => ({ choose() {} }) },
    selectors: { none: () => ({ select() {} }) },
    tasks: [
      { name: 'head', run: (input, { count }) => input.subarray(0, count) },
      { name: 'look', run: (_, { part, data }) => ({ part: typeof part.select, data }) },
      { name: 'fail', run: () => null.field },
    ],
  },
])
const serve = async (name, args) => {
  const job = structuredClone(packJob({ name }, { args, seed: 1 }))
  return unpackOutcome(structuredClone(await serveJob(catalog, new Float64Array(100).fill(7), job)))
}

test('a result that is a view travels without the rest of its buffer', async () => {
  expect(new Float64Array((await serve('head', { count: 2 })).buffer)).toEqual(
    Float64Array.of(7, 7),
  )
})

test('a part is built again, and a Spec that is only data stays data', async () => {
  const part = catalog.selector('none', { criterion: catalog.criterion('any') })
  const data = createSpec('outer', { part })
  expect(await serve('look', { part, data })).toEqual({ part: 'function', data })
})

test('an error comes back with its name and stack', async () => {
  const stack = expect.stringContaining('remote.test.ts')
  await expect(serve('fail')).rejects.toMatchObject({ name: 'TypeError', stack })
  await expect(serve('absent')).rejects.toThrow(/no task "absent"/)
})

test('a job is described by all that it runs', () => {
  const selector = catalog.selector('none', { criterion: catalog.criterion('any') })
  expect(describeJob(packJob({ name: 'refit' }, { args: { selector }, seed: 1 }))).toBe(
    'the task "refit" with the selector "none" and the criterion "any"',
  )
})
