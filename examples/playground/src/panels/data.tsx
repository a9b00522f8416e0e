import { countOf, listNames } from '@vs/core/text'
import type { Example } from '../example'
import { useArrival } from '../hooks'
import type { Preview } from '../preview'
import { inPageWords } from '../wording'
import { ReadForm, type ReadProps } from './read-form'

const MOST_NOTES = 5

function Cells({ preview: { columns, names, notes } }: { preview: Preview }) {
  const unseen = names.slice(columns.length)
  return (
    <>
      <section class="scroll" aria-label="The first rows" tabIndex={0}>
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
      </section>
      {unseen.length > 0 && <p class="muted">Further columns: {listNames(unseen, 3)}.</p>}
      {notes.slice(0, MOST_NOTES).map((note) => (
        <p class="notice">{inPageWords(note)}</p>
      ))}
      {notes.length > MOST_NOTES && (
        <p class="muted">And {countOf(notes.length - MOST_NOTES, 'more note')}.</p>
      )}
    </>
  )
}

interface DataProps extends ReadProps {
  readonly preview?: Preview
  readonly example?: Example
}

export function Data(props: DataProps) {
  const { source, preview, example } = props
  return (
    <section class="panel">
      <h2 {...useArrival(preview)}>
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
