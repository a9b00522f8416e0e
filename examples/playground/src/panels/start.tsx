import { useEffect, useState } from 'preact/hooks'
import type { Example } from '../example'
import { QUESTIONS } from './question'

/** Makes the whole page take a dropped file, and says whether one is being dragged over it. */
function useDrop(onFile: (file: File) => void): boolean {
  const [isOver, setOver] = useState(false)
  useEffect(() => {
    document.ondragover = (event) => {
      event.preventDefault()
      setOver(true)
    }
    document.ondragleave = () => setOver(false)
    document.ondrop = (event) => {
      event.preventDefault()
      setOver(false)
      const file = event.dataTransfer?.files[0]
      if (file) onFile(file)
    }
  }, [onFile])
  return isOver
}

interface StartProps {
  readonly examples: readonly Example[]
  readonly chosen?: Example
  onExample(example: Example): void
  onFile(file: File): void
}

export function Start({ examples, chosen, onExample, onFile }: StartProps) {
  const isOver = useDrop(onFile)
  function pick(input: HTMLInputElement) {
    if (input.files?.[0]) onFile(input.files[0])
    // So that the same file, since edited, can be chosen again.
    input.value = ''
  }
  return (
    <section class="start">
      <label class={isOver ? 'drop over' : 'drop'}>
        <input type="file" onChange={(event) => pick(event.currentTarget)} />
        <strong>Drop a table here, or choose a file</strong>
        <span>CSV, TSV, Excel, JSON or Parquet. It never leaves this browser.</span>
      </label>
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
