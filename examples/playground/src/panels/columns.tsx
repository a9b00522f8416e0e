import { searchNames } from '@vs/core/columns'
import type { ComponentChildren } from 'preact'
import { useMemo, useState } from 'preact/hooks'

/** More columns than this get a search field. */
const MOST_SHOWN = 12
const MORE_SHOWN = 200

interface ColumnsProps {
  readonly legend: string
  readonly hint: string
  readonly names: readonly string[]
  readonly chosen: readonly string[]
  readonly children?: ComponentChildren
  onChange(chosen: readonly string[]): void
  /** Told of the wildcard whose matches were all chosen. */
  onSearchUsed(wildcard: string): void
}

const wildcardOf = (query: string) => (query.includes('*') ? query : `*${query}*`)

/** The names that hold the query, or that match it if it has wildcards. An exact match is first. */
function search(query: string, names: readonly string[]): readonly string[] {
  if (query.trim() === '') return names
  return [
    ...new Set(searchNames([query, wildcardOf(query)], names).flatMap((match) => match.names)),
  ]
}

/** A choice of columns that stays short among thousands. */
export function Columns(props: ColumnsProps) {
  const { legend, hint, names, chosen, children, onChange, onSearchUsed } = props
  const [most, setMost] = useState(MOST_SHOWN)
  const [typed, setQuery] = useState('')
  const query = names.length > MOST_SHOWN ? typed : ''
  const matches = useMemo(() => search(query, names), [query, names])
  const shown = [...new Set([...matches.slice(0, most), ...chosen.slice(0, most)])]
  const hidden = new Set([...matches, ...chosen]).size - shown.length
  const toggle = (name: string) =>
    onChange(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name])
  function chooseAll() {
    onChange([...new Set([...chosen, ...matches])])
    onSearchUsed(wildcardOf(query))
  }

  return (
    <fieldset>
      <legend>
        {legend}{' '}
        <small>
          {hint}
          {chosen.length > 1 && ` (${chosen.length.toLocaleString('en')} ticked)`}
        </small>
      </legend>
      {children && <div class="modes">{children}</div>}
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
        {hidden > 0 && (
          <button type="button" class="link" onClick={() => setMost(most + MORE_SHOWN)}>
            Show {hidden > MORE_SHOWN && `${MORE_SHOWN} of `}
            {hidden.toLocaleString('en')} more
          </button>
        )}
        {matches.length === 0 && query && <span class="muted">No column matches.</span>}
        {query && matches.length > 1 && (
          <button type="button" class="link" onClick={chooseAll}>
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
