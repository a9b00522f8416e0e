import { searchNames } from '@vs/core/columns'
import { useMemo, useState } from 'preact/hooks'

/** More columns than this get a search field. */
const MOST_SHOWN = 12

interface ColumnsProps {
  readonly legend: string
  readonly hint: string
  readonly names: readonly string[]
  readonly chosen: readonly string[]
  onChange(chosen: readonly string[]): void
}

/** The names that hold the query, or that match it if it has wildcards. An exact match is first. */
function search(query: string, names: readonly string[]): readonly string[] {
  if (query.trim() === '') return names
  const patterns = query.includes('*') ? [query] : [query, `*${query}*`]
  return [...new Set(searchNames(patterns, names).flatMap((match) => match.names))]
}

/** A choice of columns that stays short among thousands. */
export function Columns({ legend, hint, names, chosen, onChange }: ColumnsProps) {
  const [typed, setQuery] = useState('')
  const query = names.length > MOST_SHOWN ? typed : ''
  const matches = useMemo(() => search(query, names), [query, names])
  const shown = [...new Set([...matches.slice(0, MOST_SHOWN), ...chosen.slice(0, MOST_SHOWN)])]
  const hidden = new Set([...matches, ...chosen]).size - shown.length
  const toggle = (name: string) =>
    onChange(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name])

  return (
    <fieldset>
      <legend>
        {legend} <small>{chosen.length > 1 ? `${chosen.length} chosen` : hint}</small>
      </legend>
      <div class="chips">
        {names.length > MOST_SHOWN && (
          <input
            type="search"
            aria-label={`Search: ${legend}`}
            placeholder="Search, or load*"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          />
        )}
        {shown.map((name) => (
          <label class="chip" key={name}>
            <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>
        ))}
        {hidden > 0 && <span class="muted">and {hidden.toLocaleString('en')} more</span>}
        {matches.length === 0 && query && <span class="muted">No column matches.</span>}
        {query && matches.length > 1 && (
          <button
            type="button"
            class="link"
            onClick={() => onChange([...new Set([...chosen, ...matches])])}
          >
            Choose all {matches.length.toLocaleString('en')}
          </button>
        )}
        {chosen.length > 1 && (
          <button type="button" class="link" onClick={() => onChange([])}>
            Clear
          </button>
        )}
      </div>
    </fieldset>
  )
}
