import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { simulateMixture } from '@vs/scenarios'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { freePort, hasRedis, startRedis } from '../../bullmq/test/redis'
import { startVs, vs, vsError, vsJson, writeTable, writeTemp } from './run'

if (!hasRedis) console.warn('The tests of vs worker are skipped: redis-server is not installed.')

const table = writeTable('table.csv', { y: [1, 3, 2, 5], a: [1, 2, 3, 4], b: [0, 1, 1, 0] })
const log = writeTemp('calls.log', '')
const calls = () => readFileSync(log, 'utf8').split('\n').filter(Boolean).map(JSON.parse)
const untilCalls = (count) =>
  vi.waitUntil(() => calls().length >= count, { timeout: 60_000, interval: 10 })

/** Its tasks log their start and then hold their thread, as a fit would. */
const PLUGIN = `
import { appendFileSync } from 'node:fs'
import { factor } from './factor.mjs'
const task = {
  name: 'hold',
  run(data, { index, milliseconds, exit }) {
    appendFileSync(${JSON.stringify(log)}, JSON.stringify({ index, pid: process.pid }) + '\\n')
    if (exit) process.exit(3)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
    return factor * index
  },
}
export const tasks = [task]
export const selectors = {
  hold: ({ count = 4, milliseconds = 0, exit }) => ({
    async select(input, { executor }) {
      const jobs = Array.from({ length: count }, (_, index) => ({ args: { index, milliseconds, exit }, seed: 0 }))
      return { selected: ['a'], summary: String(await executor.run({ task, input, jobs })) }
    },
  }),
}`
const plugin = ['--plugin', writeTemp('hold.mjs', PLUGIN)]
const setFactor = (factor) => writeTemp('factor.mjs', `export const factor = ${factor}`)
const select = ['select', table, '--response', 'y']

describe.skipIf(!hasRedis)('vs worker', () => {
  let redis
  let workers
  const hold = (...options) => [
    ...[...select, ...plugin, '--method', 'hold', '--queue', redis.url],
    ...options.flatMap((option) => ['--option', option]),
  ]
  async function startWorker(flags = plugin) {
    const worker = startVs('worker', '--queue', redis.url, '--workers', 1, ...flags)
    workers.push(worker)
    await Promise.race([once(worker.child.stdout, 'data'), worker.finished])
    return worker
  }

  beforeEach(async () => {
    redis = await startRedis({ password: 'hunter2' })
    workers = []
    writeTemp('calls.log', '')
    setFactor(1)
  })
  afterEach(async () => {
    for (const { child } of workers) child.kill('SIGKILL')
    const outputs = await Promise.all(workers.map(({ finished }) => finished))
    await redis.stop()
    expect(JSON.stringify(outputs)).not.toMatch('hunter2')
  })

  test('gives the inline answer on two processes', async () => {
    const file = writeTable('mixture.csv', simulateMixture('small', 11).data)
    const run = ['cluster', file, '--response', 'y*', '--clusters', '1..3', '--seed', 5]
    await Promise.all([startWorker([]), startWorker([])])
    for (const flags of [[], ['--stability', 4]]) {
      const inline = await vsJson(...run, ...flags, '--workers', 1)
      const queued = await vsJson(...run, ...flags, '--queue', redis.url)
      expect({ ...queued, seconds: 0 }).toEqual({ ...inline, seconds: 0 })
    }
    expect((await vs(...run, '--queue', redis.url)).stderr).toMatch(/Reused \d+ tasks/)
  })

  test('hands the task of a killed worker to another, and only that task', async () => {
    const { child } = await startWorker()
    const run = vsJson(...hold('milliseconds=600'))
    await untilCalls(1)
    child.kill('SIGKILL')
    await startWorker()
    expect((await run).summary).toBe('0,1,2,3')
    const [lost] = calls()
    const indices = calls().map(({ index }) => index)
    expect(indices.toSorted()).toEqual([0, 1, 2, 3, lost.index].toSorted())
  })

  test('keeps the finished tasks of an interrupted run for the next one', async () => {
    await startWorker()
    const run = hold('count=12', 'milliseconds=100')
    const first = startVs(...run)
    await untilCalls(4)
    first.child.kill('SIGINT')
    expect((await first.finished).stdout).toBe('')
    const second = await vs(...run)
    expect(second.stdout).toMatch('0,1,2,3,4,5,6,7,8,9,10,11')
    expect(second.stderr).toMatch(/Reused \d+ tasks/)
    expect(calls()).toHaveLength(12)
  })

  test('finishes its task when told to stop', async () => {
    const { child, finished } = await startWorker()
    const run = vsJson(...hold('count=1', 'milliseconds=500'))
    await untilCalls(1)
    child.kill('SIGTERM')
    expect((await run).summary).toBe('0')
    expect(await finished).toMatchObject({ status: 0, stderr: '' })
  })

  test('runs no plugin that it was not started with', async () => {
    await startWorker([])
    expect(await vsError(...hold())).toMatch(/needs the plugin .*hold\.mjs.* not started with it/)
    expect(calls()).toEqual([])
  })

  test('neither runs nor reuses the old version of an edited plugin', async () => {
    const old = await startWorker()
    expect((await vsJson(...hold())).summary).toBe('0,1,2,3')
    setFactor(10)
    expect(await vsError(...hold())).toMatch('refused the job')
    old.child.kill('SIGTERM')
    await Promise.all([old.finished, startWorker()])
    expect((await vsJson(...hold())).summary).toBe('0,10,20,30')
  })

  test('outlives a task that kills its thread, and names it', async () => {
    await startWorker()
    expect(await vsError(...hold('count=1', 'exit=true'))).toMatch(
      /task "hold".*exited with code 3/,
    )
    expect((await vsJson(...hold())).summary).toBe('0,1,2,3')
  })
})

test('an unreachable queue is named, and its password is not', async () => {
  const address = `127.0.0.1:${await freePort()}`
  const url = `redis://alice:hunter2@${address}`
  for (const command of [select, ['worker']]) {
    const message = await vsError(...command, '--queue', url)
    expect(message).toMatch(`Cannot use the queue at redis://${address}`)
    expect(message).not.toMatch(/alice|hunter2/)
  }
  expect(await vsError('worker', `--queue=${url}`, `--qeue=${url}`)).not.toMatch('hunter2')
  expect(await vsError('worker')).toMatch("required option '--queue <url>'")
})
