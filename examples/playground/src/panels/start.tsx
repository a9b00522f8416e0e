import type { Example } from '../example'
import { DropZone } from './parts'
import { QUESTIONS } from './question'

interface StartProps {
  readonly examples: readonly Example[]
  readonly chosen?: Example
  onExample(example: Example): void
  onFile(file: File): void
}

export function Start({ examples, chosen, onExample, onFile }: StartProps) {
  return (
    <section class="start">
      <DropZone
        title="Drop a table here, or choose a file"
        detail="CSV, TSV, Excel, JSON or Parquet, or a saved model. It never leaves this browser."
        onFile={onFile}
      />
      <h2>Or run an example</h2>
      <div class="examples">
        {examples.map((example) => (
          <button
            type="button"
            class="card"
            aria-pressed={example === chosen}
            onClick={() => onExample(example)}
          >
            <small>
              {QUESTIONS[example.job.command].topic} · {example.credit ? 'real' : 'simulated'}
            </small>
            <strong>{example.title}</strong>
            <span>{example.teaser}</span>
          </button>
        ))}
      </div>
    </section>
  )
}
