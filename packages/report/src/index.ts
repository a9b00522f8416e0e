export type { ReportContent } from './content'
export { groupsCsv, tableCsv } from './csv'
export { reportHtml } from './page'
