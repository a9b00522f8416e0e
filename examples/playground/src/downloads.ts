import type { TableView } from '@vs/core'
import { tableCsv } from '@vs/report'

const MEDIA_TYPES = { html: 'text/html', csv: 'text/csv', json: 'application/json' }

export interface Download {
  readonly label: string
  readonly extension: keyof typeof MEDIA_TYPES
  readonly blob: Blob
}

export function download(label: string, extension: Download['extension'], text: string): Download {
  return { label, extension, blob: new Blob([text], { type: MEDIA_TYPES[extension] }) }
}

export const csvDownload = (label: string, table: Pick<TableView, 'columns' | 'rows'>) =>
  download(label, 'csv', tableCsv(table))

export const jsonDownload = (label: string, value: unknown) =>
  download(label, 'json', JSON.stringify(value))
