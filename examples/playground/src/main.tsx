import type { Progress } from '@vs/core'
import { render } from 'preact'
import type { Example } from './example'
import { useDrop } from './hooks'
import { DEFAULT_JOB } from './job'
import { Answer } from './panels/answer'
import { Data } from './panels/data'
import { Predict } from './panels/predict'
import { Question } from './panels/question'
import { Start } from './panels/start'
import { usePlayground } from './state'

/** Filled in when the site is built. */
declare const EXAMPLES: readonly Example[]

function Working({ progress, onCancel }: { progress: Progress; onCancel(): void }) {
  function cancel() {
    onCancel()
    // This button is about to go, and would take the focus with it.
    const next = document.querySelector<HTMLElement>('.primary') ?? document.querySelector('input')
    next?.focus()
  }
  return (
    <div class="working">
      <progress aria-label="Progress" value={progress.fraction || undefined} />
      <span role="status">{progress.stage}…</span>
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  )
}

const isSame = (a: object, b: object) => JSON.stringify(a) === JSON.stringify(b)

function Playground() {
  const { state, take, open, predict, tryExample, change, run, cancel } = usePlayground()
  const { source, example, preview, job, progress, error, answer, model, newRows } = state
  useDrop(() => document, take)
  const isAsExample = answer && isSame(answer.job, { ...DEFAULT_JOB, ...example?.job })
  return (
    <>
      <Start
        examples={EXAMPLES}
        chosen={example}
        onExample={tryExample}
        onFile={(file) => take(file, 'table')}
      />
      {source && (
        <Data
          source={source}
          preview={preview}
          example={example}
          error={newRows ? undefined : error}
          onReread={open}
        />
      )}
      {preview && (
        <Question
          names={preview.names}
          job={job}
          error={error}
          isBusy={!!progress}
          onChange={change}
          onRun={run}
        />
      )}
      {source && answer && (
        <Answer
          source={source}
          outcome={answer.outcome}
          note={isAsExample ? example?.note : undefined}
          isStale={!isSame(answer.job, job)}
          onFile={take}
        />
      )}
      {model && (
        <Predict
          {...state}
          model={model}
          onFile={(file) => take(file, 'rows')}
          onReread={predict}
          onAnalyse={open}
        />
      )}
      {progress && <Working progress={progress} onCancel={cancel} />}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </>
  )
}

render(<Playground />, document.querySelector('main') as HTMLElement)
