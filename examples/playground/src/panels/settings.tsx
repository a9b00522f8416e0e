import type { Job } from '../job'
import { EXTRA_FIELDS, LABELS, pointsTo } from '../wording'

export interface SettingsProps {
  readonly job: Job
  /** The last error, which may point to a setting. */
  readonly error?: string
  onChange(change: Partial<Job>): void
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

export function Settings({ job, onChange }: SettingsProps) {
  const [least, most] = job.clusters
  return (
    <>
      {job.command === 'cluster' && (
        <>
          <NumberField
            label={`${LABELS.clusters}, from`}
            value={least}
            onChange={(k) => onChange({ clusters: [k, most] })}
          />
          <NumberField
            label={`${LABELS.clusters}, up to`}
            value={most}
            onChange={(k) => onChange({ clusters: [least, k] })}
          />
        </>
      )}
      {job.command === 'select' && (
        <NumberField
          label={LABELS.alpha}
          value={job.alpha}
          onChange={(alpha) => onChange({ alpha })}
        />
      )}
      <NumberField label={LABELS.seed} value={job.seed} onChange={(seed) => onChange({ seed })} />
    </>
  )
}

export function Extras({ job, error, onChange }: SettingsProps) {
  const change = ({ name, value }: HTMLInputElement) =>
    onChange({ extras: { ...job.extras, [name]: value.trim() || undefined } })
  return (
    <details open={pointsTo(EXTRA_FIELDS, error)}>
      <summary>Counts, survival, weights and repeated rows</summary>
      <div class="fields">
        {Object.entries(EXTRA_FIELDS).map(([name, { label, hint }]) => (
          <label>
            {label}
            <input
              name={name}
              placeholder={hint}
              disabled={name === 'family' && job.command === 'validate'}
              onChange={(event) => change(event.currentTarget)}
            />
          </label>
        ))}
      </div>
    </details>
  )
}
