import type { ReadOptions } from '@vs/io'
import type { Source } from '../job'
import { pointsTo, READ_FIELDS } from '../wording'

function readOptionsOf(form: HTMLFormElement): ReadOptions {
  const filled = [...new FormData(form)].filter(([, value]) => value !== '')
  const { header, missing, ...others } = Object.fromEntries(filled) as Record<string, string>
  return {
    ...others,
    ...(header && { header: Number(header) }),
    ...(missing && { missing: missing.split(',').map((spelling) => spelling.trim()) }),
  }
}

export interface ReadProps {
  readonly source: Source
  /** The last error, which may point to a reading option. */
  readonly error?: string
  onReread(source: Source): void
}

export function ReadForm({ source, error, onReread }: ReadProps) {
  function submit(event: SubmitEvent) {
    event.preventDefault()
    onReread({ ...source, options: readOptionsOf(event.target as HTMLFormElement) })
  }
  return (
    <details open={pointsTo(READ_FIELDS, error)}>
      <summary>Reading options</summary>
      <form class="fields" onSubmit={submit}>
        {Object.entries(READ_FIELDS).map(([name, { label, hint }]) => (
          <label>
            {label} <input name={name} placeholder={hint} />
          </label>
        ))}
        <button type="submit">Read again</button>
      </form>
    </details>
  )
}
