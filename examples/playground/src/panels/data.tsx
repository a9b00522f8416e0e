import { countOf, listNames } from '@vs/core/text'
import type { ReadOptions } from '@vs/io'
import { useEffect, useRef } from 'preact/hooks'
import type { Example } from '../example'
import type { Source } from '../job'
import type { Preview } from '../preview'

const MOST_NOTES = 5

/** Each field's hint. The messages of @vs/io call the options by these same names. */
const READ_FIELDS: Record<keyof ReadOptions, string> = {
  sheet: 'name or number',
  encoding: 'such as windows-1252',
  delimiter: 'such as ;',
  decimal: '. or ,',
  header: 'line of the names',
  missing: 'such as -999',
  categorical: 'columns read as text',
}

function readOptionsOf(form: HTMLFormElement): ReadOptions {
  const filled = [...new FormData(form)].filter(([, value]) => value !== '')
  const { header, missing, ...others } = Object.fromEntries(filled) as Record<string, string>
  return {
    ...others,
    ...(header && { header: Number(header) }),
    ...(missing && { missing: missing.split(',') }),
  }
}

function Cells({ preview: { columns, names, notes } }: { preview: Preview }) {
  const unseen = names.slice(columns.length)
  return (
    <>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              {columns.map(({ name, kind }) => (
                <th>
                  {name}
                  <small>{kind}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {columns[0].cells.map((_, row) => (
              <tr>
                {columns.map(({ cells }) => (
                  <td>{cells[row]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {unseen.length > 0 && <p class="muted">Further columns: {listNames(unseen, 3)}.</p>}
      {notes.slice(0, MOST_NOTES).map((note) => (
        <p class="notice">{note}</p>
      ))}
    </>
  )
}

interface DataProps {
  readonly source: Source
  readonly preview?: Preview
  readonly example?: Example
  /** The last error, which may point to a reading option. */
  readonly error?: string
  onReread(source: Source): void
}

function ReadForm({ source, error, onReread }: DataProps) {
  function submit(event: SubmitEvent) {
    event.preventDefault()
    onReread({ ...source, options: readOptionsOf(event.target as HTMLFormElement) })
  }
  return (
    <details open={Object.keys(READ_FIELDS).some((name) => error?.includes(`--${name}`))}>
      <summary>Reading options</summary>
      <form class="fields" onSubmit={submit}>
        {Object.entries(READ_FIELDS).map(([name, hint]) => (
          <label>
            {name} <input name={name} placeholder={hint} />
          </label>
        ))}
        <button type="submit">Read again</button>
      </form>
    </details>
  )
}

export function Data(props: DataProps) {
  const { source, preview, example } = props
  const panel = useRef<HTMLElement>(null)
  useEffect(() => {
    if (preview) panel.current?.scrollIntoView()
  }, [preview])
  return (
    <section class="panel" ref={panel}>
      <h2>
        {source.file.name}
        {preview && (
          <small>
            {countOf(preview.rowCount, 'row')}, {countOf(preview.names.length, 'column')}
          </small>
        )}
      </h2>
      {preview && <Cells preview={preview} />}
      {example ? (
        <p class="muted">
          {example.credit && `Data: ${example.credit} `}
          <a href={`examples/${example.file}`} download>
            Download this table
          </a>
        </p>
      ) : (
        <ReadForm key={source.file} {...props} />
      )}
    </section>
  )
}
