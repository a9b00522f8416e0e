import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { inspect } from 'node:util'
import { createCatalog, createRandom, InputError, inlineExecutor, runTasks } from '@vs/core'
import { contentHash } from '@vs/core/remote'
import { Redis } from 'ioredis'
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { createQueueExecutor, startQueueWorker } from '../src'
import { freePort, hasRedis, startRedis } from './redis'

if (!hasRedis) console.warn('The queue tests are skipped: redis-server is not installed.')

const input = { values: Float64Array.of(1, Number.NaN, -Infinity, -0) }
const range = (length) => Array.from({ length }, (_, index) => index)

let calls = []
const draw = {
  name: 'draw',
  async run({ values }, { index, wait = 0 }, { seed }) {
    calls.push(index)
    if (wait) await sleep(wait)
    return { index, scaled: values.map((value) => value * createRandom(seed).normal()) }
  },
}
const fail = {
  name: 'fail',
  run(_, { times, isInput }) {
    if (calls.push(0) > times) return 'recovered'
    throw new (isInput ? InputError : Error)('Column "a" is constant.')
  },
}
const drawOn = (executor, count, { wait = 0, seed = 7, signal, onDone } = {}) => {
  const args = range(count).map((index) => ({ index, wait }))
  return runTasks({ executor, seed, signal }, draw, input, args, { onDone })
}

describe.skipIf(!hasRedis)('a queue', () => {
  let redis
  let opened
  const keep = async (opening) => opened[opened.push(await opening) - 1]
  const open = (options) => keep(createQueueExecutor({ url: redis.url, versions: {}, ...options }))
  const work = (options) => {
    const catalog = createCatalog([{ tasks: [draw, fail] }])
    return keep(startQueueWorker({ url: redis.url, catalog, executor: inlineExecutor, ...options }))
  }

  beforeEach(async () => {
    redis = await startRedis({ password: 'p@ss/w:rd#1' })
    opened = []
    calls = []
  })
  afterEach(async () => {
    await Promise.all(opened.map((each) => each.close()))
    await redis.stop()
  })

  test('gives the inline results in order, bit for bit, past the jobs it queues at once', async () => {
    await Promise.all([work(), work({ concurrency: 3 })])
    const counts = []
    const results = await drawOn(await open(), 1200, { onDone: (count) => counts.push(count) })
    expect(calls.toSorted((a, b) => a - b)).toEqual(range(1200))
    expect(counts).toEqual(range(1200).map((index) => index + 1))
    expect(results).toEqual(await drawOn(inlineExecutor, 1200))
  })

  test('stores an input once, and lets inputs and results expire', async () => {
    await work()
    await drawOn(await open({ expirySeconds: 60 }), 3)
    await runTasks({ executor: await open() }, draw, structuredClone(input), [{ index: 9 }])
    const client = new Redis(redis.url)
    onTestFinished(() => client.disconnect())
    expect(await client.keys('vs:input:*')).toHaveLength(1)
    expect(await client.keys('vs:result:*')).toHaveLength(4)
    for (const key of await client.keys('vs:*')) expect(await client.ttl(key)).not.toBe(-1)
    expect(await client.keys(`bull:vs:${'?'.repeat(64)}`)).toEqual([])
  })

  test('drops the waiting jobs of an aborted run, and reuses its finished ones', async () => {
    await work()
    const controller = new AbortController()
    const onDone = (count) => count === 4 && controller.abort(new Error('enough'))
    const { signal } = controller
    await expect(drawOn(await open(), 30, { wait: 20, signal, onDone })).rejects.toThrow('enough')
    await sleep(800)
    expect(calls.length).toBeLessThan(30)
    const again = await open()
    expect((await drawOn(again, 30, { wait: 20 })).map(({ index }) => index)).toEqual(range(30))
    expect(again.reused).toBeGreaterThanOrEqual(4)
    expect(calls).toHaveLength(30)
  })

  test('runs a job once for two runs that want it, and anew for another seed or version', async () => {
    await work({ versions: { a: '1', b: '2' } })
    const [first, second] = await Promise.all([open(), open()])
    await Promise.all([drawOn(first, 5), drawOn(second, 5)])
    expect(calls).toHaveLength(5)
    await drawOn(first, 5, { seed: 8 })
    await drawOn(await open({ versions: { renamed: '2' } }), 5)
    expect(calls).toHaveLength(15)
  })

  test('reuses nothing of an earlier Executor when tasks have no version', async () => {
    await work()
    await drawOn(await open({ versions: undefined }), 2)
    await drawOn(await open({ versions: undefined }), 2)
    expect(calls).toHaveLength(4)
  })

  test('refuses a job of another version, or for a task that the worker lacks', async () => {
    await work()
    await expect(drawOn(await open({ versions: { vs: '9.9.9' } }), 1)).rejects.toThrow(
      /refused the job: it needs vs 9\.9\.9, and the worker has \d/,
    )
    const stranger = { ...draw, name: './draw.js' }
    await expect(runTasks({ executor: await open() }, stranger, input, [{}])).rejects.toThrow(
      'There is no task "./draw.js"',
    )
    expect(calls).toEqual([])
  })

  test('tries a failing task three times, bad input once, and remembers no failure', async () => {
    await work()
    const executor = await open()
    const run = (args) => runTasks({ executor }, fail, input, [args])
    await expect(run({ times: 1, isInput: true })).rejects.toBeInstanceOf(InputError)
    expect(calls.splice(0)).toHaveLength(1)
    await expect(run({ times: 4 })).rejects.toThrow('Column "a" is constant.')
    expect(calls).toHaveLength(3)
    expect(await run({ times: 4 })).toEqual(['recovered'])
  })

  test('says that it has no worker, whatever serves another database', async () => {
    await work({ url: `${redis.url}/1` })
    await expect(drawOn(await open({ patienceSeconds: 1 }), 2)).rejects.toThrow(
      `No worker is serving the queue at redis://127.0.0.1:${redis.port}.`,
    )
  })

  test('says that it has no worker when the only one is connected but silent', async () => {
    const sockets = []
    const relay = createServer((near) => {
      const far = connect(redis.port, '127.0.0.1')
      sockets.push(near, far)
      for (const socket of [near, far]) socket.on('error', () => {})
      near.pipe(far).pipe(near)
    }).listen(0, '127.0.0.1')
    await once(relay, 'listening')
    onTestFinished(() => relay.close())
    const url = redis.url.replace(`:${redis.port}`, `:${relay.address().port}`)
    await work({ url, lockSeconds: 1 })
    for (const socket of sockets) socket.pause()
    try {
      await expect(drawOn(await open({ patienceSeconds: 2 }), 2)).rejects.toThrow('No worker is')
    } finally {
      for (const socket of sockets) socket.resume()
    }
  })

  test('waits for a task that takes longer than its patience', async () => {
    await work()
    expect(await drawOn(await open({ patienceSeconds: 2 }), 1, { wait: 3500 })).toHaveLength(1)
  })

  test('says so when the server goes away in the middle of a run', async () => {
    await work()
    const run = drawOn(await open({ patienceSeconds: 1 }), 50, { wait: 20, onDone: redis.stop })
    await expect(run).rejects.toThrow(/Cannot use the queue at .*: no answer for 1 s/)
  })

  test('finishes a run although the server restarts empty', async () => {
    await work()
    const restart = async () => {
      await redis.stop()
      redis = await startRedis({ port: redis.port, password: 'p@ss/w:rd#1' })
    }
    const onDone = (count) => count === 3 && restart()
    const results = await drawOn(await open(), 20, { wait: 20, onDone })
    expect(results).toEqual(await drawOn(inlineExecutor, 20))
  })

  test('sends its data again to a worker that joins after a restart', async () => {
    const executor = await open()
    const run = drawOn(executor, 6)
    await sleep(100)
    await redis.stop()
    redis = await startRedis({ port: redis.port, password: 'p@ss/w:rd#1' })
    await work()
    expect(await run).toEqual(await drawOn(inlineExecutor, 6))
  })

  async function configure(...commands) {
    const admin = new Redis(redis.url)
    for (const command of commands) await admin.call(...command.split(' '))
    admin.disconnect()
  }

  test('sends its data again when the server loses that alone', async () => {
    const run = drawOn(await open(), 3)
    await sleep(100)
    await configure(`del vs:input:${await contentHash(input)}`)
    await work()
    expect(await run).toHaveLength(3)
  })

  test('serves a user who may not run dangerous commands, and prints nothing', async () => {
    const warn = vi.spyOn(console, 'warn')
    await configure('acl setuser ann on >pw ~* &* +@all -@dangerous')
    const url = `redis://ann:pw@127.0.0.1:${redis.port}`
    await work({ url })
    expect(await drawOn(await open({ url }), 3)).toHaveLength(3)
    expect(warn).not.toHaveBeenCalled()
  })

  test.each([
    ['acl setuser default -@scripting', /^Cannot use the queue at [\w:/.]+: NOPERM .*eval/],
    ['config set maxmemory 1', /^Cannot use the queue at [\w:/.]+: OOM .* > 'maxmemory'\.$/],
  ])('names the cause after "%s"', async (command, message) => {
    const executor = await open()
    await configure(command)
    await expect(drawOn(executor, 2)).rejects.toThrow(message)
  })

  test('names a wrong password or database, and takes a password apart from the URL', async () => {
    const url = `redis://127.0.0.1:${redis.port}`
    const error = await open({ url, password: 'hunter2' }).catch((error) => error)
    expect(error.message).toMatch('invalid username-password pair')
    expect(inspect(error, { depth: null })).not.toMatch('hunter2')
    await expect(open({ url })).rejects.toThrow(/NOAUTH/)
    await expect(open({ url: `${redis.url}/99` })).rejects.toThrow('DB index is out of range')
    expect((await work({ url, password: 'p@ss/w:rd#1' })).address).toBe(url)
  })
})

describe('a server that cannot be used', () => {
  const refusal = async (url) => {
    const error = await createQueueExecutor({ url, patienceSeconds: 0.5 }).catch((error) => error)
    expect(error).toBeInstanceOf(InputError)
    expect(inspect(error, { depth: null })).not.toMatch(/alice|hunter/)
    return error.message
  }
  const listen = async (onSocket) => {
    const server = createServer((socket) => onSocket(socket.on('error', () => {})))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void server.close())
    return server.address().port
  }

  test('is named without its credentials when its port is closed', async () => {
    const port = await freePort()
    expect(await refusal(`redis://alice:hunter2@127.0.0.1:${port}`)).toMatch(
      `Cannot use the queue at redis://127.0.0.1:${port}: connect ECONNREFUSED`,
    )
  })

  test('is given up on when it accepts a connection and stays silent', async () => {
    const port = await listen((socket) => socket.resume())
    expect(await refusal(`redis://alice:hunter2@127.0.0.1:${port}`)).toMatch('no answer for 0.5 s')
  })

  test('is refused for a malformed URL, which is not repeated', async () => {
    const host = `127.0.0.1:${await freePort()}`
    for (const url of [
      '',
      'redis://',
      `alice:hunter2@${host}`,
      `http://alice:hunter2@${host}`,
      `redis://alice:hunter%@${host}`,
      `redis://alice:hunter#2@${host}`,
      `redis://${host}/hunter@${host}`,
      `redis://${host}?password=hunter2`,
    ]) {
      expect(await refusal(url)).toMatch('The queue URL must be')
    }
  })
})
