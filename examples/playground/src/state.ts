import type { Progress } from '@vs/core'
import { useState } from 'preact/hooks'
import type { Outcome } from './analysis'
import { Engine } from './engine'
import type { Example } from './example'
import { DEFAULT_JOB, type Job, type Source } from './job'
import type { Preview } from './preview'

const RESPONSE_NAME = /^(y\d*|response|target|outcome)$/i

export interface State {
  readonly source?: Source
  readonly example?: Example
  readonly preview?: Preview
  readonly job: Job
  /** Present while the worker is busy. A fraction of 0 means that it cannot say how far it is. */
  readonly progress?: Progress
  readonly error?: string
  /** The last outcome, and the job that it answers. */
  readonly answer?: { readonly job: Job; readonly outcome: Outcome }
}

const engine = new Engine()

/** Keeps the roles of the columns that the table, as now read, has; or else guesses its responses. */
function carryOver(job: Job, { names }: Preview): Job {
  const present = new Set(names)
  const kept = job.response.filter((name) => present.has(name))
  const response = kept.length > 0 ? kept : names.filter((name) => RESPONSE_NAME.test(name))
  const ignore = job.ignore.filter((name) => present.has(name) && !response.includes(name))
  return { ...job, response, ignore }
}

/** The page's state and all that can be done to it. */
export function usePlayground() {
  const [state, setState] = useState<State>({ job: DEFAULT_JOB })
  const update = (change: Partial<State>) => setState((old) => ({ ...old, ...change }))
  const fail = (error: Error) => update({ error: error.message, progress: undefined })

  async function open(source: Source, job: Job, example?: Example) {
    setState({ source, example, job, progress: { fraction: 0, stage: 'reading the file' } })
    const preview = await engine.open(source)
    update({ preview, job: carryOver(job, preview), progress: undefined })
  }

  async function run(source: Source, job: Job) {
    update({ progress: { fraction: 0, stage: 'starting' }, error: undefined, answer: undefined })
    const outcome = await engine.run(source, job, (progress) => update({ progress }))
    update({ answer: { job, outcome }, progress: undefined })
  }

  async function tryExample(example: Example) {
    const blob = await (await fetch(`examples/${example.file}`)).blob()
    const source = { file: new File([blob], example.file), options: {} }
    const job = { ...DEFAULT_JOB, ...example.job }
    await open(source, job, example)
    await run(source, job)
  }

  return {
    state,
    open: (source: Source) =>
      open(source, source.file === state.source?.file ? state.job : DEFAULT_JOB).catch(fail),
    tryExample: (example: Example) => tryExample(example).catch(fail),
    change: (change: Partial<Job>) => update({ job: { ...state.job, ...change } }),
    run: () => state.source && run(state.source, state.job).catch(fail),
    cancel() {
      engine.cancel()
      update({ progress: undefined })
    },
  }
}
