import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { createCatalog, InputError, runTasks } from '@vs/core'
import { buildSync } from 'esbuild'
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { streamAlias } from '../../../scripts/bundle'
import { createBackgroundPool, createThreadPool } from '../src'
import * as module from './fixtures/tasks'

// Threads cannot run TypeScript, and a test must not depend on what was last built.
const folder = mkdtempSync(join(tmpdir(), 'vs threads '))
function bundle(name) {
  const outfile = join(folder, `${name}.cjs`)
  const source = fileURLToPath(new URL(`fixtures/${name}.ts`, import.meta.url))
  buildSync({ entryPoints: [source], outfile, bundle: true, platform: 'node', alias: streamAlias })
  return outfile
}
const script = pathToFileURL(bundle('thread'))
afterAll(() => rmSync(folder, { recursive: true }))

const countCores = vi.hoisted(() => vi.fn(() => 4))
vi.mock('../src/platform', async (original) => ({ ...(await original()), countCores }))

function open(create, workers, options = {}) {
  const executor = create({ script, workers, ...options })
  onTestFinished(executor.close)
  return executor
}

async function createUnsharedPool() {
  vi.resetModules()
  vi.stubGlobal('SharedArrayBuffer', undefined)
  const { createThreadPool } = await import('../src')
  vi.unstubAllGlobals()
  return createThreadPool
}

const { draw, where, echo, refuse, die, leak, choose, tick } = module
const values = Float64Array.from({ length: 40 }, Math.random)
const indices = [...values.keys()]

describe.each([
  ['a thread pool', createThreadPool],
  ['a thread pool without shared memory', await createUnsharedPool()],
  ['a background pool', createBackgroundPool],
])('%s', (_, create) => {
  test.each([2, 3])('gives the inline results on %i workers, and counts them', async (workers) => {
    const context = { seed: 7, executor: open(create, workers) }
    const done = []
    const onDone = (finished) => done.push(finished)
    const batches = [{ values }, { values: values.toReversed() }]
    const run = (each) => Promise.all(batches.map((input) => runTasks(each, draw, input, indices)))
    expect(await run(context)).toEqual(await run({ seed: 7 }))
    await runTasks(context, draw, { values }, indices, { onDone })
    expect(done).toEqual(indices.map((index) => index + 1))
  })

  test('sends equal data to a thread once, and other data again', async () => {
    const context = { executor: open(create, 2) }
    const copiesOnThreads = async (input) => {
      const seen = await runTasks(context, where, input, [1, 1, 1])
      return [...new Set(seen.filter(({ threadId }) => threadId > 0).map(({ copies }) => copies))]
    }
    const input = { values }
    for (const same of [input, input, { values: values.slice() }]) {
      expect(await copiesOnThreads(same)).toEqual([1])
    }
    expect(await copiesOnThreads({ values: values.with(39, 0) })).toEqual([2])
  })

  test('carries every kind of array, and Criteria as their Specs', async () => {
    const context = { executor: open(create, 2) }
    const input = {
      odd: Uint8Array.of(1, 2, 3),
      view: values.subarray(3, 5),
      map: new Map([[1, 2]]),
    }
    expect(await runTasks(context, echo, input, [0, 0])).toEqual([input, input])
    const args = [0, 1].map((n) => ({ criterion: createCatalog([module]).criterion('nth', { n }) }))
    expect(await runTasks(context, choose, {}, args)).toEqual(['a', 'b'])
  })

  test("rebuilds a thread's InputError", async () => {
    const run = runTasks({ executor: open(create, 2) }, refuse, {}, [{}, { message: 'No.' }])
    await expect(run).rejects.toThrow(new InputError('No.'))
  })

  test('names a task that kills its thread or returns a function, and then carries on', async () => {
    const context = { executor: open(create, 2) }
    await expect(runTasks(context, die, {}, [0, 0])).rejects.toThrow(/"die": it exited with code 3/)
    await expect(runTasks(context, leak, {}, [0, 0])).rejects.toThrow(/"leak".*cannot be sent back/)
    expect(await runTasks(context, draw, { values }, indices)).toHaveLength(indices.length)
  })

  test('says so when its script cannot start', async () => {
    const executor = open(create, 2, { script: join(folder, 'absent.js') })
    await expect(runTasks({ executor }, echo, {}, [0, 0])).rejects.toThrow(/not start.*absent\.js/)
  })

  test('stops a thread in the middle of a job when aborted', async () => {
    const counter = new Int32Array(new SharedArrayBuffer(4))
    const controller = new AbortController()
    const context = { executor: open(create, 2), signal: controller.signal }
    const run = runTasks(context, tick, {}, [{ counter }, { counter }])
    while (Atomics.load(counter, 0) === 0) await sleep(5)
    controller.abort(new Error('Enough.'))
    await expect(run).rejects.toThrow('Enough.')
    await expect
      .poll(
        async () =>
          Atomics.load(counter, 0) - (await sleep(50).then(() => Atomics.load(counter, 0))),
        { timeout: 10_000 },
      )
      .toBe(0)
  })
})

describe('a thread pool', () => {
  const threadsOf = async (executor, args) =>
    new Set((await runTasks({ executor }, where, {}, args)).map(({ threadId }) => threadId))

  test('starts no thread for a small job, nor for any job on one worker', async () => {
    const [automatic, single] = [open(createThreadPool), open(createThreadPool, 1)]
    await threadsOf(automatic, [0, 0, 0, 0])
    await threadsOf(single, [300, 0, 0])
    expect([automatic.started, single.started]).toEqual([0, 0])
  })

  test('starts a thread by itself once a run proves long', async () => {
    expect((await threadsOf(open(createThreadPool), [300, 10, 10])).size).toBe(2)
  })

  test('waits for a longer run on two cores, and starts none on one', async () => {
    const started = async (cores, jobs) => {
      countCores.mockReturnValueOnce(cores)
      const executor = open(createThreadPool)
      await threadsOf(executor, [260, ...Array(jobs).fill(0)])
      return executor.started
    }
    expect([await started(2, 2), await started(2, 20), await started(1, 20)]).toEqual([0, 1, 0])
  })

  test('does without a thread that it started by itself and that fails to start', async () => {
    const executor = open(createThreadPool, undefined, { script: join(folder, 'absent.js') })
    expect(await threadsOf(executor, [300, 0, 0])).toEqual(new Set([0]))
  })

  test('throws the error of the earliest job, not the first to arrive', async () => {
    const args = [{}, { message: 'early', after: 100 }, { message: 'late' }]
    const run = runTasks({ executor: open(createThreadPool, 2) }, refuse, {}, args)
    await expect(run).rejects.toThrow('early')
  })

  test('runs a task that its threads lack on the calling thread', async () => {
    const local = { name: 'local', run: (_, x) => 2 * x }
    expect(await runTasks({ executor: open(createThreadPool, 2) }, local, {}, [1, 2])).toEqual([
      2, 4,
    ])
  })

  test('refuses a number of workers that is not a count', () => {
    expect(() => createThreadPool({ script, workers: 0 })).toThrow(/workers must be a whole number/)
  })
})

test('a background pool never computes on the calling thread', async () => {
  const [{ threadId }] = await runTasks({ executor: open(createBackgroundPool, 1) }, where, {}, [0])
  expect(threadId).toBeGreaterThan(0)
})

test('the process outlives a thread that ends while V8 is optimising its code', () => {
  // A young generation larger than the old one keeps the heap on the verge of a collection.
  const heap = [
    '--min-semi-space-size=64',
    '--max-semi-space-size=64',
    '--initial-old-space-size=16',
  ]
  const args = [...heap, '--allow-natives-syntax', bundle('end-while-optimising')]
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  expect(stdout, stderr).toBe('ended\n')
})
