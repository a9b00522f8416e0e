import { canTravel } from '../plugins/spec'
import { DEFAULT_SEED, deriveSeed, type StreamLabel } from './random'

export interface Progress {
  /** From 0 to 1. */
  readonly fraction: number
  readonly stage: string
}

/** How a computation runs. Only the seed can change its result. */
export interface Context {
  readonly seed?: number
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
  readonly executor?: Executor
}

/** What a task is given. It has no Executor, so tasks started from inside a task run inline. */
export interface TaskContext {
  readonly seed: number
  readonly signal?: AbortSignal
}

/**
 * A pure function that any thread or machine can run. A module offers its tasks to workers by
 * exporting them in an array called `tasks`.
 *
 * The input, arguments and result must survive structured cloning; the arguments may also hold
 * Selectors, Criteria and other parts, which travel as their Specs. A worker keeps one input object for all the
 * jobs that share it, so a task can cache its preparation in a WeakMap.
 */
export interface Task<Input = never, Args = never, Result = unknown> {
  readonly name: string
  run(input: Input, args: Args, context: TaskContext): Result | Promise<Result>
}

export interface Job<Args> {
  readonly args: Args
  readonly seed: number
}

export interface Batch<Input extends object, Args, Result> {
  readonly task: Task<Input, Args, Result>
  /** Sent to each worker once, however many batches use this same object. Never modified. */
  readonly input: Input
  readonly jobs: readonly Job<Args>[]
  readonly signal?: AbortSignal
  /** Called after each job with the number finished so far. */
  readonly onDone?: (finished: number) => void
}

/** Runs the jobs of a batch, wherever it likes, and returns their results in the jobs' order. */
export interface Executor {
  run<Input extends object, Args, Result>(batch: Batch<Input, Args, Result>): Promise<Result[]>
}

const MILLISECONDS_BETWEEN_PAUSES = 100
let lastPause = performance.now()

/** One turn of the event loop. A timer would do, but browsers slow timers down in hidden tabs. */
async function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel()
  await new Promise((resolve) => {
    port1.onmessage = resolve
    port2.postMessage(null)
  })
  port1.close()
}

/** Lets the event loop turn now and then, so that an abort is heard, and throws if there was one. */
export async function checkpoint(
  signal?: AbortSignal,
  milliseconds = MILLISECONDS_BETWEEN_PAUSES,
): Promise<void> {
  if (performance.now() - lastPause > milliseconds) {
    await nextTurn()
    lastPause = performance.now()
  }
  signal?.throwIfAborted()
}

/** Runs jobs one after another on the calling thread. */
export const inlineExecutor: Executor = {
  async run({ task, input, jobs, signal, onDone }) {
    const results = []
    for (const { args, seed } of jobs) {
      await checkpoint(signal)
      results.push(await task.run(input, args, { seed, signal }))
      onDone?.(results.length)
    }
    return results
  },
}

export interface RunOptions {
  /** Tells this batch's random streams from those of other batches of the same task. */
  readonly stream?: readonly StreamLabel[]
  readonly onDone?: (finished: number) => void
}

/** Runs a task once for each entry of `args`, each on a random stream of its own. */
export function runTasks<Input extends object, Args, Result>(
  context: Context,
  task: Task<Input, Args, Result>,
  input: Input,
  args: readonly Args[],
  { stream = [], onDone }: RunOptions = {},
): Promise<Result[]> {
  const { seed = DEFAULT_SEED, executor = inlineExecutor, signal } = context
  const jobs = args.map((each, index) => ({
    args: each,
    seed: deriveSeed(seed, task.name, ...stream, index),
  }))
  const runner = args.length > 0 && canTravel(args[0]) ? executor : inlineExecutor
  return runner.run({ task, input, jobs, signal, onDone })
}
