import { listNames } from '@vs/core/text'
import { useArrival } from '../hooks'
import type { Source } from '../job'
import type { State } from '../state'
import { inPageWords } from '../wording'
import { DownloadLink, DropZone, Table } from './parts'
import { ReadForm } from './read-form'

interface PredictProps extends State {
  readonly model: NonNullable<State['model']>
  onFile(file: File): void
  onReread(source: Source): void
  onAnalyse(source: Source): void
}

export function Predict({
  model,
  newRows,
  predicted,
  error,
  onFile,
  onReread,
  onAnalyse,
}: PredictProps) {
  const heading = useArrival(newRows ?? (model.name && model))
  return (
    <section class="panel predict" id="predict">
      <div class="bar">
        <h2 {...heading}>
          Predict {listNames(model.responses, 3)}
          <small>
            {newRows && `for ${newRows.file.name}, `}with {model.name ?? 'the model above'}
          </small>
        </h2>
        {newRows && predicted && <DownloadLink {...predicted.download} file={newRows.file} />}
      </div>
      {predicted?.warnings.map((warning) => (
        <p class="notice">{inPageWords(warning)}</p>
      ))}
      {predicted && <p>{predicted.sentences.join(' ')}</p>}
      {predicted && <Table {...predicted.firstRows} />}
      {newRows && (
        <>
          <ReadForm key={newRows.file} source={newRows} error={error} onReread={onReread} />
          <button type="button" class="link" onClick={() => onAnalyse(newRows)}>
            Analyse {newRows.file.name} as a new table instead
          </button>
        </>
      )}
      <DropZone
        title="Drop new rows here, or choose a file"
        detail="They need the columns that the model uses. With the responses too, you get its error."
        onFile={onFile}
      />
    </section>
  )
}
