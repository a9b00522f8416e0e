import type { Dataset, Selection } from '@vs/core'

/** What a report shows. Only the result is needed. */
export interface ReportContent {
  /** A Selection, or as much of one as there is: a summary, views and warnings will do. */
  readonly result: Partial<Selection>
  /** What was run, such as "vs cluster". */
  readonly title?: string
  /** Where the data came from, such as a file's name. */
  readonly source?: string
  /** Only its size and its responses' names are shown. */
  readonly data?: Pick<Dataset, 'rowCount' | 'predictorNames' | 'responseNames'>
  readonly method?: string
  /** Those that are undefined are left out. */
  readonly options?: object
  readonly seed?: number
  readonly version?: string
}
