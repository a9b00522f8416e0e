import type { Progress } from '@vs/core'
import { useState } from 'preact/hooks'
import type { Outcome } from './analysis'
import { Engine } from './engine'
import { type Example, fetchExample } from './example'
import { DEFAULT_JOB, type Job, type Source } from './job'
import type { Predicted } from './prediction'
import type { Preview } from './preview'
import { inPageWords } from './wording'

const RESPONSE_NAME = /^(y\d*|response|target|outcome)$/i
/** Every saved model opens so. */
const SAVED_MODEL = /^\s*\{\s*"format":\s*"[^"]+",\s*"version":/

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
  /** The model that predicts: the last answer's, or one from the file of that name. */
  readonly model?: {
    readonly blob: Blob
    readonly responses: readonly string[]
    readonly name?: string
  }
  readonly newRows?: Source
  readonly predicted?: Predicted
}

const engine = new Engine()
/** Stops the steps that an earlier wish of the user's has yet to take. */
let wish = new AbortController()

/** Keeps the roles of the columns that the table, as now read, has; or else guesses its responses. */
function carryOver(job: Job, { names }: Preview): Job {
  const present = new Set(names)
  const kept = job.response.filter((name) => present.has(name))
  const response = kept.length > 0 ? kept : names.filter((name) => RESPONSE_NAME.test(name))
  const listed = job.listed.filter((name) => present.has(name) && !response.includes(name))
  return { ...job, response, listed }
}

const busy = (stage: string) => ({ progress: { fraction: 0, stage }, error: undefined })
const NO_PREDICTION = { newRows: undefined, predicted: undefined }

/** The page's state and all that can be done to it. */
export function usePlayground() {
  const [state, setState] = useState<State>({ job: DEFAULT_JOB })
  const update = (change: Partial<State>) => setState((old) => ({ ...old, ...change }))

  /** Does what the user asks for, in place of whatever was under way. */
  async function attempt(work?: (signal: AbortSignal) => Promise<void>) {
    wish.abort()
    engine.cancel()
    wish = new AbortController()
    const { signal } = wish
    try {
      await work?.(signal)
    } catch (error) {
      if (!signal.aborted) update({ error: inPageWords((error as Error).message) })
    }
    if (!signal.aborted) update({ progress: undefined })
  }

  async function open(source: Source, job: Job, example?: Example) {
    setState({ source, example, job, ...busy('reading the file') })
    const preview = await engine.open(source)
    update({ preview, job: carryOver(job, preview) })
  }

  async function run(source: Source, job: Job) {
    update({ ...busy('starting'), ...NO_PREDICTION, answer: undefined, model: undefined })
    const outcome = await engine.run(source, job, (progress) => update({ progress }))
    const model = outcome.model && { blob: outcome.model, responses: job.response }
    update({ answer: { job, outcome }, model })
  }

  async function tryExample(example: Example, signal: AbortSignal) {
    update(busy('fetching the example'))
    const source = { file: await fetchExample(example, signal), options: {} }
    const job = { ...DEFAULT_JOB, ...example.job }
    await open(source, job, example)
    await run(source, job)
  }

  async function predict(model: Blob, newRows: Source, mayBeUnrelated = false) {
    update({ ...busy('predicting'), newRows, predicted: undefined })
    const predicted = await engine.predict(model, newRows, mayBeUnrelated)
    await (predicted ? update({ predicted }) : open(newRows, DEFAULT_JOB))
  }

  /** A model is kept beside the result. A table is new rows if it is meant or seems to be. */
  async function take(file: File, meant: 'table' | 'rows' | undefined, signal: AbortSignal) {
    const isModel = SAVED_MODEL.test(await file.slice(0, 200).text())
    signal.throwIfAborted()
    const source = { file, options: {} }
    if (isModel) {
      update(busy('reading the model'))
      const model = { blob: file, name: file.name, responses: await engine.responsesOf(file) }
      update({ model, ...NO_PREDICTION })
    } else if (state.model && (meant !== 'table' || state.model.name)) {
      await predict(state.model.blob, source, meant !== 'rows')
    } else await open(source, DEFAULT_JOB)
  }

  const { source, job, model } = state
  return {
    state,
    take: (file: File, meant?: 'table' | 'rows') => attempt((signal) => take(file, meant, signal)),
    open: (next: Source) =>
      attempt(() => open(next, next.file === source?.file ? job : DEFAULT_JOB)),
    predict: (rows: Source) => model && attempt(() => predict(model.blob, rows)),
    tryExample: (example: Example) => attempt((signal) => tryExample(example, signal)),
    change: (change: Partial<Job>) =>
      setState((old) => ({ ...old, job: { ...old.job, ...change } })),
    run: () => source && attempt(() => run(source, job)),
    cancel: () => attempt(),
  }
}
