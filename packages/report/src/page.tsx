import type { View } from '@vs/core'
import { countOf, listNames } from '@vs/core/text'
import { group } from 'd3-array'
import { render } from 'preact-render-to-string'
import type { ReportContent } from './content'
import { Figure } from './figure'
import { summaryOf, viewsOf } from './generic'
import { createPalette } from './palette'
import { settingsOf } from './settings'
import { STYLE } from './style'

/** These keep the file small, and quick to open, however many rows there were. */
const MOST_POINTS = { plot: 3000, report: 15_000 }
/** The file runs no script and fetches nothing, and the browser is told to hold it to that. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'"
/** The first sentence is the headline. */
const SENTENCE_END = /(?<=\.) (?=[\p{Lu}\d])/u

const heading = ({ title, source }: ReportContent) => [title, source].filter(Boolean).join(' · ')

/** The warnings stand with the answer, since any of them may overturn it. */
function Header({ content }: { content: ReportContent }) {
  const { data, result } = content
  const summary = summaryOf(content)
  const [answer] = summary.split(SENTENCE_END, 1)
  const warnings = [...new Set(result.warnings?.map(({ message }) => message))].filter(
    (message) => !summary.includes(message),
  )
  return (
    <header>
      <p class="heading">{heading(content)}</p>
      <h1>
        {answer}
        {answer !== summary && <small>{summary.slice(answer.length)}</small>}
      </h1>
      <p class="facts">
        {data && (
          <>
            <span>{countOf(data.rowCount, 'row')} in the table</span>
            <span>{countOf(data.predictorNames.length, 'predictor')}</span>
            <span>
              {data.responseNames.length === 1 ? 'response: ' : 'responses: '}
              {listNames(data.responseNames, 5)}
            </span>
          </>
        )}
      </p>
      {warnings.length > 0 && (
        <ul id="warnings" aria-label="Warnings">
          {warnings.map((message) => (
            <li>{message}</li>
          ))}
        </ul>
      )}
    </header>
  )
}

function Sections({ views }: { views: readonly View[] }) {
  const palette = createPalette()
  const plots = views.filter(({ kind }) => kind === 'plot').length
  const mostPoints = Math.min(MOST_POINTS.plot, MOST_POINTS.report / plots)
  return (
    <>
      {[...group(views, ({ section }) => section)].map(([name, members]) => (
        <section>
          {name && <h2>{String(name)}</h2>}
          <div class="figures">
            {members.map((view) => (
              <Figure view={view} palette={palette} mostPoints={mostPoints} />
            ))}
          </div>
        </section>
      ))}
    </>
  )
}

function Settings({ content }: { content: ReportContent }) {
  const settings = settingsOf(content)
  if (settings.length === 0) return null
  return (
    <section>
      <h2>How this was run</h2>
      <dl>{settings.map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>
    </section>
  )
}

/** One HTML file that needs nothing else: the answer, the warnings, the views and the settings. */
export function reportHtml(content: ReportContent): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>{heading(content) || 'Report'}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <Header content={content} />
        <main>
          <Sections views={viewsOf(content.result)} />
          <Settings content={content} />
        </main>
      </body>
    </html>
  )
  return `<!doctype html>\n${render(page)}\n`
}
