import { countOf, formatNumber } from '@vs/core/text'
import { useState } from 'preact/hooks'
import type { Outcome } from '../analysis'
import { useArrival, useDrop, useObjectUrl } from '../hooks'
import type { Source } from '../job'
import { DownloadLink, Table } from './parts'

/** A longer command is folded away. */
const LONGEST_COMMAND = 600

interface AnswerProps {
  readonly source: Source
  readonly outcome: Outcome
  /** What is known of an example, while it is run as it came. */
  readonly note?: string
  readonly isStale: boolean
  onFile(file: File): void
}

/** The report takes its whole height, so that the page has one scroll bar. */
function Report({ outcome, onFile }: AnswerProps) {
  const [inside, setInside] = useState<Document>()
  useDrop(() => inside, onFile)
  function show(frame: HTMLIFrameElement) {
    const { body } = frame.contentDocument as Document
    const fit = () => {
      frame.style.height = `${body.offsetHeight + 1}px`
    }
    new ResizeObserver(fit).observe(body)
    fit()
    setInside(body.ownerDocument)
    frame.closest('section')?.scrollIntoView()
  }
  return (
    <iframe
      title="Report"
      sandbox="allow-same-origin"
      src={useObjectUrl(outcome.report)}
      onLoad={(event) => show(event.currentTarget)}
    />
  )
}

export function Answer(props: AnswerProps) {
  const { source, outcome, note, isStale } = props
  const { downloads, comparison, commandLine, seconds } = outcome
  const isLong = commandLine.length > LONGEST_COMMAND
  return (
    <section class="panel answer">
      <div class="bar">
        <h2 {...useArrival(outcome)}>
          Result <small>computed here in {formatNumber(seconds, 2)} s</small>
        </h2>
        {downloads.map((download) => (
          <DownloadLink {...download} file={source.file} />
        ))}
        {outcome.model && (
          <a class="button" href="#predict">
            Predict new rows
          </a>
        )}
      </div>
      {isStale && (
        <p class="notice">The settings have changed since this result. Run again to use them.</p>
      )}
      {(note || comparison) && (
        <aside>
          <p>
            {note} {comparison && 'The groups found, against what was left out:'}
          </p>
          {comparison && <Table {...comparison} />}
        </aside>
      )}
      <Report {...props} />
      <details open={!isLong}>
        <summary>
          The same from a terminal{isLong && ` (${countOf(commandLine.length, 'character')})`}
        </summary>
        <pre>{commandLine}</pre>
      </details>
    </section>
  )
}
