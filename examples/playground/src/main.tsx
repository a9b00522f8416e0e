import type { Progress } from '@vs/core'
import { render } from 'preact'
import type { Example } from './example'
import { Answer } from './panels/answer'
import { Data } from './panels/data'
import { Question } from './panels/question'
import { Start } from './panels/start'
import { usePlayground } from './state'

/** Filled in when the site is built. */
declare const EXAMPLES: readonly Example[]

function Working({ progress, onCancel }: { progress: Progress; onCancel(): void }) {
  return (
    <div class="working">
      <progress aria-label="Progress" value={progress.fraction || undefined} />
      <span role="status">{progress.stage}…</span>
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  )
}

function Playground() {
  const { state, open, tryExample, change, run, cancel } = usePlayground()
  const { source, example, preview, job, progress, error, answer } = state
  return (
    <>
      <Start
        examples={EXAMPLES}
        chosen={example}
        onExample={tryExample}
        onFile={(file) => open({ file, options: {} })}
      />
      {source && (
        <Data source={source} preview={preview} example={example} error={error} onReread={open} />
      )}
      {preview && (
        <Question
          names={preview.names}
          job={job}
          isBusy={!!progress}
          onChange={change}
          onRun={run}
        />
      )}
      {progress && <Working progress={progress} onCancel={cancel} />}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      {source && answer && (
        <Answer
          source={source}
          example={example}
          {...answer}
          isStale={JSON.stringify(answer.job) !== JSON.stringify(job)}
        />
      )}
    </>
  )
}

render(<Playground />, document.querySelector('main') as HTMLElement)
