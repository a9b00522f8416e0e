// What a queue costs and gains, with a private redis-server and real `vs worker` processes.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import { createQueueExecutor } from '@vs/bullmq'
import { type Executor, inlineExecutor, runTasks, type Task } from '@vs/core'
import { simulateMixture } from '@vs/scenarios'
import { hasRedis, startRedis } from '../../../packages/bullmq/test/redis'
import { command, printTable, race, speedUp, timed, VS_BIN, writeCsv } from '../harness'
import { compute, wait } from './queue/plugin.mjs'

if (!hasRedis) {
  console.log('Left out, as redis-server is not installed.\n')
  process.exit()
}

const redis = await startRedis()
const processes: ChildProcess[] = []
process.on('exit', () => {
  for (const worker of processes) worker.kill('SIGKILL')
})

/** A queue of its own, on its own database, served by that many single-thread processes. */
async function openFleet(size: number) {
  const url = `${redis.url}/${size}`
  const flags = `--queue ${url} --workers 1 --plugin examples/benchmarks/suites/queue/plugin.mjs`
  for (let count = 0; count < size; count++) {
    const worker = spawn(process.execPath, [VS_BIN, 'worker', ...flags.split(' ')])
    processes.push(worker)
    await once(worker.stdout, 'data')
  }
  return { url, executor: await createQueueExecutor({ url }) }
}

/** Each batch has a seed of its own, or the queue would reuse the results of the one before. */
let seed = 0
const batch = (
  executor: Executor,
  task: Task<object, number>,
  count: number,
  size = 0,
  input = {},
) => runTasks({ executor, seed: ++seed }, task, input, new Array(count).fill(size))

function serverSeconds(): number {
  const info = execFileSync('redis-cli', ['-u', redis.url, 'info', 'cpu'], { encoding: 'utf8' })
  return [...info.matchAll(/^used_cpu_(?:sys|user):(.*)/gm)].reduce((sum, [, x]) => sum + +x, 0)
}

const one = await openFleet(1)
const two = await openFleet(2)

async function costOfEmptyTasks(batches: number, count: number) {
  const repeats = 3
  const work = async () => {
    for (let round = 0; round < batches; round++) await batch(one.executor, compute, count)
  }
  await work()
  const before = serverSeconds()
  const { queue } = await race({ queue: timed(work) }, { repeats, warmUps: 0 })
  const perTask = 1000 / (batches * count)
  return {
    'tasks in a batch': count,
    'wall (ms)': queue.wall * perTask,
    "run's CPU (ms)": queue.cpu * perTask,
    "server's CPU (ms)": ((serverSeconds() - before) / repeats) * perTask,
  }
}
printTable('Cost of each empty task, one worker', [
  await costOfEmptyTasks(300, 1),
  await costOfEmptyTasks(1, 3000),
])

async function costOfInput(megabytes: number) {
  const values = new Float64Array((megabytes * 1e6) / 8).map((_, index) => index)
  let input = {}
  const send = () => batch(one.executor, compute, 1, 0, input)
  const sendNew = () => {
    input = { values, seed }
    return send()
  }
  const { first, later } = await race({ first: timed(sendNew), later: timed(send) }, { repeats: 3 })
  return { 'data (MB)': megabytes, 'first task (s)': first.wall, 'later task (s)': later.wall }
}
printTable('Cost of sending the data', [await costOfInput(1), await costOfInput(100)])

const TRIAL_STEPS = 5e7
const { trial } = await race({ trial: timed(() => batch(inlineExecutor, compute, 1, TRIAL_STEPS)) })

async function gain(task: Task<object, number>, count: number, seconds: number) {
  const size = seconds * (task === wait ? 1000 : TRIAL_STEPS / trial.cpu)
  const on = (executor: Executor) => timed(() => batch(executor, task, count, Math.round(size)))
  const { single, pair } = await race(
    { single: on(one.executor), pair: on(two.executor) },
    { repeats: 3, warmUps: 0 },
  )
  return {
    tasks: `${count} that ${task.name} for ${seconds} s`,
    'one worker (s)': single.wall,
    'two workers (s)': pair.wall,
    'speed-up': speedUp(pair, single),
  }
}
await batch(two.executor, compute, 4, TRIAL_STEPS)
printTable('Two workers against one', [
  await gain(compute, 4, 1),
  await gain(wait, 4, 1),
  await gain(compute, 20, 0.1),
  await gain(compute, 200, 0.01),
])

const file = writeCsv('tall.csv', simulateMixture('tall', 1).data)
const cluster = (...flags: (string | number)[]) =>
  command('cluster', file, '--response', 'y*', '--stability', 20, ...flags)()
const inline = await cluster('--workers', 1)
const runs = {
  '--workers 1': inline,
  '--workers 2': await cluster('--workers', 2),
  '--queue, two workers': await cluster('--queue', two.url),
  '--queue again, all reused': await cluster('--queue', two.url),
}
const answerOf = ({ result }: typeof inline) => ({ ...result.json, seconds: 0 })
printTable(
  'vs cluster --stability 20 on the tall scenario',
  Object.entries(runs).map(([flags, run]) => ({
    flags,
    'wall (s)': run.wall,
    "run's peak (MB)": run.result.peakMegabytes,
    'same answer': isDeepStrictEqual(answerOf(run), answerOf(inline)) ? 'yes' : 'no',
  })),
)
process.exit()
