import type { Progress, Table } from '@vs/core'
import { readTable } from '@vs/io'
import { createThreadPool } from '@vs/workers'
import { expose } from 'comlink'
import { analyse } from './analysis'
import type { Job, Source } from './job'
import { predictRows, responsesOf } from './prediction'
import { previewOf } from './preview'

/** Progress is sent to the page no more often than this. */
const PROGRESS_MILLISECONDS = 50

const executor = createThreadPool({ script: new URL('thread.js', import.meta.url) })
let opened: { table: Table; source: Source }

const api = {
  responsesOf,
  predictRows,

  async open(source: Source) {
    opened = { table: await readTable(source.file, source.options), source }
    return previewOf(opened.table)
  },

  /** Runs a job on the table that was opened last. */
  run(job: Job, tell: (progress: Progress) => void) {
    let last = { time: 0, stage: '' }
    const onProgress = (progress: Progress) => {
      const time = performance.now()
      if (progress.stage === last.stage && time - last.time < PROGRESS_MILLISECONDS) return
      last = { time, stage: progress.stage }
      tell(progress)
    }
    return analyse(opened.table, opened.source, job, { executor, onProgress })
  },
}

export type WorkerApi = typeof api

expose(api)
