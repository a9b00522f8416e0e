import { type Context, runTasks, type Task } from '@vs/core'
import { range } from '@vs/core/numeric'
import { FIXED_RUN } from '@vs/kernels'
import { subsets } from '../lists'
import { widthOf } from '../problem/basis'
import { screenInteractions } from './interactions'
import { depthOf, membersIn, orderOf } from './kinds'
import { type CodedTable, Screen } from './screen'
import { type Block, mostPromising, type Scan, Shortlist } from './shortlist'

// Work is counted in multiplications.

/** Past this work, a family with a budget is screened on part of the rows. */
const MOST_WORK = 1e10
const WORK_PER_TASK = 3e9
/** Left sides are dealt to the tasks in runs of this many, enough to fill a tile. */
const STRIP = 96

interface Strip {
  readonly scan: Scan
  readonly scores: readonly Float64Array[]
  readonly thinning: number
  /** Which part of the scan this is, of how many. */
  readonly part: number
  readonly parts: number
}

const outsideOf = ({ columnCount, members }: Scan) =>
  range(columnCount).filter((column) => !members.includes(column))

/** Screens one part of a far family: every `parts`-th strip of left sides, against all the rest. */
export const farScanTask: Task<CodedTable, Strip, Block[]> = {
  name: 'blocks/far-scan',
  run(table, { scan, scores, thinning, part, parts }) {
    const { family, members } = scan
    const screen = Screen.of(table)
    const rights = outsideOf(scan)
    const partners = subsets(membersIn(orderOf(family), members), family.members)
    const lefts = subsets(rights, family.outside - 1)
      .filter((_, index) => Math.floor(index / STRIP) % parts === part)
      .flatMap((outside) => partners.map((inside) => inside.concat(outside)))
    const list = new Shortlist(scan)
    screen.space.scoped(() => {
      const job = {
        family,
        scores: scores.map((score) => screen.algebra.copy(score)),
        lefts,
        rights,
      }
      screenInteractions(screen, { ...job, triangular: true, thinning }, list)
    })
    return list.blocks
  },
}

function workPerRow({ bases }: Screen, scan: Scan): number {
  const { family, members, responseCount } = scan
  const order = orderOf(family)
  const functions = (columns: readonly number[]) =>
    columns.reduce((sum, j) => sum + widthOf(bases[j], depthOf(family), order), 0)
  const choices = functions(outsideOf(scan)) ** family.outside / (family.outside === 3 ? 6 : 2)
  return responseCount * choices * functions(membersIn(order, members)) ** family.members
}

/** The share of the rows on which a far family is screened: 0 if the table is too wide for it. */
export function coverageOf(screen: Screen, scan: Scan): number {
  const { budget } = scan.family
  if (budget === undefined) return 1
  const work = workPerRow(screen, scan)
  if (work > budget * scan.columnCount * scan.responseCount) return 0
  const thinning = Math.min((work * screen.rowCount) / MOST_WORK, screen.rowCount / FIXED_RUN)
  return 1 / Math.max(1, Math.round(thinning))
}

/** The most promising blocks of a far family, found by tasks that any Executor can share out. */
export async function screenFar(
  table: CodedTable,
  scan: Scan,
  scores: readonly Float64Array[],
  context: Context,
): Promise<Block[]> {
  const screen = Screen.of(table)
  const coverage = coverageOf(screen, scan)
  const work = workPerRow(screen, scan) * table.rowCount * coverage
  const parts = Math.ceil(Math.min(work / WORK_PER_TASK, scan.columnCount / STRIP))
  const thinning = Math.round(1 / coverage)
  const strips = range(parts).map((part) => ({ scan, scores, thinning, part, parts }))
  const where = parts > 1 ? { ...context, onProgress: undefined } : { signal: context.signal }
  const onDone = (finished: number) =>
    context.onProgress?.({ stage: scan.family.name, fraction: finished / parts })
  onDone(0)
  return mostPromising((await runTasks(where, farScanTask, table, strips, { onDone })).flat())
}
