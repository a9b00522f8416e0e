import { useMemo } from 'preact/hooks'
import type { Job } from '../job'
import { LABELS } from '../wording'
import { Columns } from './columns'
import { Extras, Settings, type SettingsProps } from './settings'

export const QUESTIONS = {
  cluster: {
    topic: 'Hidden groups',
    detail:
      'Do the rows fall into groups that follow different regressions, and on which variables?',
  },
  select: {
    topic: 'Relevant variables',
    detail: 'Which variables matter at all, through straight lines, curves or interactions?',
  },
  lasso: {
    topic: 'A sparse regression',
    detail: 'The lasso, with its penalty chosen by cross-validation.',
  },
  validate: {
    topic: 'The best predictor',
    detail: 'Which of these three methods predicts held-out rows best?',
  },
}

interface QuestionProps extends SettingsProps {
  readonly names: readonly string[]
  readonly isBusy: boolean
  onRun(): void
}

function Commands({ job, onChange }: QuestionProps) {
  return (
    <fieldset class="questions">
      <legend>Look for</legend>
      {(Object.keys(QUESTIONS) as Job['command'][]).map((command) => (
        <label class="card">
          <input
            type="radio"
            name="command"
            checked={job.command === command}
            onChange={() => onChange({ command })}
          />
          <strong>{QUESTIONS[command].topic}</strong>
          <span>{QUESTIONS[command].detail}</span>
        </label>
      ))}
    </fieldset>
  )
}

function without(names: readonly string[], unwanted: readonly string[]): string[] {
  const dropped = new Set(unwanted)
  return names.filter((name) => !dropped.has(name))
}

export function Question(props: QuestionProps) {
  const { names, job, isBusy, onChange, onRun } = props
  const others = useMemo(() => without(names, job.response), [names, job.response])
  const missing =
    job.response.length === 0
      ? 'Choose a response first.'
      : job.listedAs === 'predictors' && job.listed.length === 0 && 'Choose a predictor first.'
  const remember = (search: string) => onChange({ searches: [...job.searches, search] })
  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (!isBusy && !missing) onRun()
  }
  return (
    <form class="panel question" onSubmit={submit}>
      <Commands {...props} />
      <Columns
        legend={LABELS.response}
        hint="the columns to explain"
        names={names}
        chosen={job.response}
        onChange={(response) => onChange({ response, listed: without(job.listed, response) })}
        onSearchUsed={remember}
      />
      <Columns
        legend="Predictors"
        hint={
          job.listedAs === 'ignore' ? 'every column that you do not tick' : 'those that you tick'
        }
        names={others}
        chosen={job.listed}
        onChange={(listed) => onChange({ listed })}
        onSearchUsed={remember}
      >
        {(['ignore', 'predictors'] as const).map((listedAs) => (
          <label>
            <input
              type="radio"
              name="listedAs"
              checked={job.listedAs === listedAs}
              onChange={() => onChange({ listedAs })}
            />
            {LABELS[listedAs]}
          </label>
        ))}
      </Columns>
      <Extras {...props} />
      <div class="fields">
        <Settings {...props} />
        {/* A button that is really disabled would drop the focus. */}
        <button type="submit" class="primary" aria-disabled={isBusy || !!missing}>
          Run
        </button>
        {missing && <span class="muted">{missing}</span>}
      </div>
    </form>
  )
}
