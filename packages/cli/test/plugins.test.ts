import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { createRandom } from '@vs/core'
import { describe, expect, test } from 'vitest'
import { folder, startVs, vsError, vsJson, writeTable, writeTemp } from './run'

const { normal } = createRandom(5)
const [a, b, c, noise] = [0, 1, 2, 3].map(() => Array.from({ length: 80 }, normal))
const table = writeTable('t.csv', { y: b.map((value, i) => 3 * value + noise[i]), a, b, c })
const select = ['select', table, '--response', 'y']

writeTemp(
  'odd.mjs',
  `import { writeSync } from 'node:fs'
  import { isMainThread } from 'node:worker_threads'
  const selector = (select) => (options) => ({ select: async (data, context) => select(data, context, options) })
  const onThreads = (act) => selector(() => (isMainThread ? { selected: [] } : act()))
  const isRefit = (data) => data.rowCount < 80
  export const selectors = {
    lottery: selector((data, { seed }, { shift }) => {
      console.log('Chatter.')
      return { selected: [data.predictorNames[(seed + shift) % 3]] }
    }),
    thrower: selector(() => null.field),
    inventor: selector(() => ({ selected: ['z'] })),
    quitter: selector(() => process.exit(0)),
    sleeper: selector(() => new Promise(() => {})),
    lateThrower: onThreads(() => null.field),
    lateInventor: onThreads(() => ({ selected: ['z'] })),
    lateQuitter: onThreads(() => process.exit(7)),
    lateSleeper: onThreads(() => new Promise(() => {})),
    lateCrasher: onThreads(() => new Promise(() => setTimeout(() => null.field))),
    spinner: selector((data) => {
      if (!isMainThread) writeSync(1, 'Spinning.')
      while (isRefit(data));
      return { selected: [] }
    }),
  }
  export const criteria = {
    largest: ({ sign = 1 }) => ({
      choose: (all) => ({ id: all.toSorted((p, q) => sign * (q.dimension - p.dimension))[0].id }),
    }),
  }`,
)
const withOdd = [...select, '--plugin', './odd.mjs']
const odd = (method, ...flags) => [...withOdd, '--method', method, ...flags]

describe('loading', () => {
  const first =
    '{ first: () => ({ select: async (data) => ({ selected: [data.predictorNames[0]] }) }) }'
  mkdirSync(join(folder, 'node_modules/vs-first'), { recursive: true })
  writeTemp('node_modules/vs-first/main.mjs', `export const selectors = ${first}`)
  writeTemp(
    'node_modules/vs-first/package.json',
    JSON.stringify({ name: 'vs-first', exports: { import: './main.mjs' } }),
  )
  writeTemp('my #1.cjs', `module.exports = { selectors: ${first} }`)

  test.each(['vs-first', './node_modules/vs-first', 'my #1.cjs'])(
    '%s loads on every thread',
    async (plugin) => {
      const flags = ['--plugin', plugin, '--method', 'first', '--stability', 4, '--workers', 2]
      expect(await vsJson(...select, ...flags)).toMatchObject({
        selected: ['a'],
        frequencies: { a: 1, b: 0, c: 0 },
      })
    },
  )

  writeTemp('empty.mjs', 'export const selector = {}')
  writeTemp('garbled.mjs', 'export const = 1')

  test.each(['./absent.mjs', 'vs-absent', './empty.mjs', './garbled.mjs'])(
    '%s is refused by name',
    async (plugin) => {
      expect(await vsError(...select, '--plugin', plugin)).toContain(`plugin ${plugin}`)
    },
  )

  test("a plugin's criterion, with its options, chooses for a built-in selector", async () => {
    const lasso = odd('lasso', '--criterion', 'largest')
    expect((await vsJson(...lasso)).selected.toSorted()).toEqual(['a', 'b', 'c'])
    expect((await vsJson(...lasso, '--criterion-option', 'sign=-1')).selected).toEqual([])
  })
})

test('one seed gives one result on 1, 2 or 3 threads, and another seed another', async () => {
  const run = async (seed, workers) => {
    const flags = ['--option', 'shift=1', '--stability', 60, '--seed', seed, '--workers', workers]
    return { ...(await vsJson(...odd('lottery', ...flags))), seconds: 0 }
  }
  const inline = await run(3, 1)
  expect([await run(3, 2), await run(3, 3)]).toEqual([inline, inline])
  expect((await run(4, 1)).frequencies).not.toEqual(inline.frequencies)
})

describe('a plugin that misbehaves is named', () => {
  test.each([
    ['thrower', /failed: Cannot read/],
    ['inventor', /not predictors: z/],
    ['quitter', /ended the program/],
    ['sleeper', /never answered/],
  ])('on the calling thread: %s', async (method, reason) => {
    const message = await vsError(...odd(method))
    expect(message).toContain(`"${method}"`)
    expect(message).toContain('./odd.mjs')
    expect(message).toMatch(reason)
  })

  test('one that never answers, while threads stand idle', async () => {
    expect(await vsError(...odd('sleeper', '--workers', 3))).toMatch(/"sleeper".*never answered/)
  })

  test.each([
    ['lateThrower', /failed: Cannot read/],
    ['lateInventor', /not predictors: z/],
    ['lateQuitter', /exited with code 7/],
    ['lateSleeper', /never answered/],
    ['lateCrasher', /Cannot read/],
  ])('on another thread: %s', async (method, reason) => {
    const message = await vsError(...odd(method, '--stability', 8, '--workers', 2))
    expect(message).toContain(`"${method}"`)
    expect(message).toMatch(reason)
  })
})

test('Ctrl-C ends a run whose every thread is in an endless loop', async () => {
  const { child, finished } = startVs(...odd('spinner', '--stability', 8, '--workers', 2))
  await once(child.stdout, 'data')
  child.kill('SIGINT')
  expect(await finished).toMatchObject({ signal: 'SIGINT', stderr: '' })
})
