import type { TableView } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import { useEffect, useMemo } from 'preact/hooks'
import type { Download, Outcome } from '../analysis'
import type { Example } from '../example'
import { commandLine, type Job, type Source } from '../job'

function useObjectUrl(blob: Blob): string {
  const url = useMemo(() => URL.createObjectURL(blob), [blob])
  useEffect(() => () => URL.revokeObjectURL(url), [url])
  return url
}

function DownloadLink({ label, extension, blob, stem }: Download & { stem: string }) {
  return (
    <a
      class="button"
      href={useObjectUrl(blob)}
      download={`${stem}-${label.toLowerCase()}.${extension}`}
    >
      ↓ {label} <small>{extension}</small>
    </a>
  )
}

function Comparison({ columns, rows }: TableView) {
  return (
    <table>
      {[columns, ...rows].map((cells, i) => (
        <tr>{cells.map((cell, j) => (i === 0 || j === 0 ? <th>{cell}</th> : <td>{cell}</td>))}</tr>
      ))}
    </table>
  )
}

/** Gives the report its whole height, so that the page has one scroll bar, and brings it into view. */
function show(frame: HTMLIFrameElement): void {
  const body = frame.contentDocument?.body as HTMLElement
  const fit = () => {
    frame.style.height = `${body.offsetHeight + 1}px`
  }
  new ResizeObserver(fit).observe(body)
  fit()
  frame.closest('section')?.scrollIntoView()
}

interface AnswerProps {
  readonly source: Source
  readonly example?: Example
  readonly job: Job
  readonly outcome: Outcome
  readonly isStale: boolean
}

export function Answer({ source, example, job, outcome, isStale }: AnswerProps) {
  const { report, downloads, comparisons, seconds } = outcome
  const stem = source.file.name.replace(/\.\w+$/, '')
  return (
    <section class="panel answer">
      <div class="bar">
        <h2>
          Result <small>computed here in {formatNumber(seconds, 2)} s</small>
        </h2>
        {downloads.map((download) => (
          <DownloadLink {...download} stem={stem} />
        ))}
      </div>
      {isStale && (
        <p class="notice">The settings have changed since this result. Run again to use them.</p>
      )}
      {(example || comparisons.length > 0) && (
        <aside>
          <p>
            {!isStale && example?.note}{' '}
            {comparisons.length > 0 && 'The groups found, against what was left out:'}
          </p>
          {comparisons.map((view) => (
            <Comparison {...view} />
          ))}
        </aside>
      )}
      <iframe
        title="Report"
        sandbox="allow-same-origin"
        src={useObjectUrl(report)}
        onLoad={(event) => show(event.currentTarget)}
      />
      <p class="muted">The same from a terminal:</p>
      <pre>{commandLine(source, job)}</pre>
    </section>
  )
}
