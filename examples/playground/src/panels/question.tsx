import { useMemo } from 'preact/hooks'
import type { Job } from '../job'
import { Columns } from './columns'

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
}

interface NumberProps {
  readonly label: string
  readonly value: number
  onChange(value: number): void
}

/** The methods check their own options, and their messages are shown. */
function NumberField({ label, value, onChange }: NumberProps) {
  return (
    <label>
      {label}
      <input
        type="number"
        step="any"
        required
        defaultValue={value}
        onChange={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  )
}

interface QuestionProps {
  readonly names: readonly string[]
  readonly job: Job
  readonly isBusy: boolean
  onChange(change: Partial<Job>): void
  onRun(): void
}

function Settings({ job, onChange }: QuestionProps) {
  const [least, most] = job.clusters
  return (
    <>
      {job.command === 'cluster' && (
        <>
          <NumberField
            label="Fewest groups"
            value={least}
            onChange={(k) => onChange({ clusters: [k, most] })}
          />
          <NumberField
            label="Most groups"
            value={most}
            onChange={(k) => onChange({ clusters: [least, k] })}
          />
        </>
      )}
      {job.command === 'select' && (
        <NumberField
          label="Risk of a false pick"
          value={job.alpha}
          onChange={(alpha) => onChange({ alpha })}
        />
      )}
      <NumberField label="Seed" value={job.seed} onChange={(seed) => onChange({ seed })} />
    </>
  )
}

function Commands({ job, onChange }: QuestionProps) {
  return (
    <fieldset class="questions">
      <legend>Look for</legend>
      {(['cluster', 'select'] as const).map((command) => (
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
  const isReady = job.response.length > 0
  function submit(event: SubmitEvent) {
    event.preventDefault()
    onRun()
  }
  return (
    <form class="panel question" onSubmit={submit}>
      <Commands {...props} />
      <Columns
        legend="Responses"
        hint="the columns to explain"
        names={names}
        chosen={job.response}
        onChange={(response) => onChange({ response, ignore: without(job.ignore, response) })}
      />
      <Columns
        legend="Leave out"
        hint="every other column is a predictor"
        names={others}
        chosen={job.ignore}
        onChange={(ignore) => onChange({ ignore })}
      />
      <div class="fields">
        <Settings {...props} />
        <button type="submit" class="primary" disabled={isBusy || !isReady}>
          Run
        </button>
        {!isReady && <span class="muted">Choose a response first.</span>}
      </div>
    </form>
  )
}
