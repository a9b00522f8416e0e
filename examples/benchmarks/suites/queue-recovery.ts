// Runs that lose their server at some point, with all that it held. Usage: queue-recovery [tries]
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { createQueueExecutor } from '@vs/bullmq'
import { createRandom, runTasks } from '@vs/core'
import { startRedis } from '../../../packages/bullmq/test/redis'
import { median, printTable, VS_BIN } from '../harness'
import { wait } from './queue/plugin.mjs'

const TRIES = Number(process.argv[2] ?? 20)
const TASKS = 40
const TASK_MILLISECONDS = 30

let redis = await startRedis()
const { url, port } = redis

/** A new worker has none of the run's data in its memory. */
async function startWorker() {
  const flags = `--queue ${url} --workers 1 --plugin examples/benchmarks/suites/queue/plugin.mjs`
  const worker = spawn(process.execPath, [VS_BIN, 'worker', ...flags.split(' ')])
  await once(worker.stdout, 'data')
  return worker
}

async function survive(seed: number): Promise<number | undefined> {
  const { integer } = createRandom(seed)
  const workers = [await startWorker()]
  const executor = await createQueueExecutor({ url })
  const input = { values: new Float64Array(1e6).fill(seed) }
  const started = performance.now()
  const run = runTasks({ executor, seed }, wait, input, Array(TASKS).fill(TASK_MILLISECONDS)).then(
    () => (performance.now() - started) / 1000,
    (error) => void console.error(error.message),
  )
  await sleep(integer(TASKS * TASK_MILLISECONDS))
  await redis.stop()
  await sleep(integer(1000))
  redis = await startRedis({ port })
  workers.push(await startWorker())
  const seconds = await run
  await executor.close()
  for (const worker of workers) worker.kill('SIGKILL')
  return seconds
}

const times = []
for (let seed = 1; seed <= TRIES; seed++) times.push(await survive(seed))
const survived = times.filter((seconds) => seconds !== undefined)
printTable('Restarts of an empty server in mid-run', [
  {
    tries: TRIES,
    survived: survived.length,
    'median (s)': median(survived),
    'longest (s)': Math.max(...survived),
  },
])
await redis.stop()
