import { render } from 'preact-render-to-string'
import type { ReportContent } from './content'

export function reportHtml({ result }: ReportContent): string {
  return `<!doctype html>${render(<h1>{result.summary}</h1>)}`
}
