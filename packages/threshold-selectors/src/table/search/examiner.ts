import type { Context } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Fit } from '../fit/fit'
import { workingFit } from '../fit/refine'
import type { Structure } from '../fit/structure'
import type { Terms } from '../fit/terms'
import { Trends } from '../fit/trends'
import { testBlock } from '../inference/block-test'
import { subsets } from '../lists'
import type { Response } from '../problem/responses'
import { screenFar } from '../screen/far'
import { screenInteractions } from '../screen/interactions'
import {
  appliesTo,
  type BlockFamily,
  FINE,
  membersIn,
  NEAR,
  orderOf,
  SINGLES,
} from '../screen/kinds'
import { screenMains } from '../screen/mains'
import { interactionScores } from '../screen/scores'
import type { Screen } from '../screen/screen'
import { type Block, newcomers, type Scan, Shortlist, subjectOf } from '../screen/shortlist'
import type { Level } from './level'

/** Log p-values this close, relatively, are a tie: rounding must not choose between copies. */
const TIE = 1e-6
/** The same for the screens, which are rougher. */
const SCREEN_TIE = 1e-4
/** Once so many blocks have passed, the screen's order is trusted for the rest. */
const ENOUGH_PASSES = 4
const ROWS_PER_MEMBER = 3

/** A block that was tested. */
export interface Finding extends Block {
  /** The adjusted log p-value. */
  readonly logP: number
  readonly passes: boolean
  /** Lower is better. Every block that passes ranks before every block that fails. */
  readonly rank: number
}

function isBetter(a: Finding, b: Finding): boolean {
  const isTie = Math.abs(a.rank - b.rank) <= TIE * Math.abs(a.rank)
  return isTie ? Math.max(...newcomers(a)) < Math.max(...newcomers(b)) : a.rank < b.rank
}

/** Answers the search's questions about one table: which block, given a fit, is best? */
export class Examiner {
  constructor(
    readonly screen: Screen,
    readonly terms: Terms,
    readonly responses: readonly Response[],
    readonly level: Level,
  ) {}

  /** The most members that the rows can bear. */
  get capacity(): number {
    return Math.max(2, this.screen.rowCount / ROWS_PER_MEMBER)
  }

  /** Runs `use` on a working fit, which must not outlive it. It is refined about the columns of `focus`. */
  withFit<Result>(
    structure: Structure,
    focus: readonly number[],
    use: (fit: Fit) => Result,
  ): Result {
    const { screen, terms, responses } = this
    return terms.space.scoped(() => use(workingFit(screen, terms, responses, structure, focus)))
  }

  outside({ members }: Structure): number[] {
    return range(this.screen.bases.length).filter((column) => !members.includes(column))
  }

  scanOf(family: BlockFamily, members: readonly number[], level = this.level.log): Scan {
    const columnCount = this.screen.bases.length
    const shares = this.level.sharesOf(family, members, columnCount - members.length)
    return { family, members, level, shares, columnCount, responseCount: this.responses.length }
  }

  /** The best block that would add one of `columns` to the fit, and by default that passes. */
  bestNear(
    fit: Fit,
    families: readonly BlockFamily[],
    columns: readonly number[],
    level = this.level.log,
  ) {
    return this.best(fit, this.screenNear(fit, families, columns, level), level)
  }

  /** The plainest block that passes and would add one of `columns` to the fit. */
  firstNear(fit: Fit, columns: readonly number[]): Finding | undefined {
    return (
      this.bestNear(fit, SINGLES, columns) ??
      this.bestNear(fit, NEAR, columns) ??
      this.bestNear(fit, FINE, columns)
    )
  }

  /** For each of `columns` that passes, its best block. */
  eachPassing(fit: Fit, families: readonly BlockFamily[], columns: readonly number[]): Finding[] {
    const byColumn = new Map<number, Block[]>()
    for (const block of this.screenNear(fit, families, columns, this.level.log, Infinity))
      if (!byColumn.get(subjectOf(block))?.push(block)) byColumn.set(subjectOf(block), [block])
    return [...byColumn.values()].flatMap((blocks) => this.best(fit, blocks, this.level.log) ?? [])
  }

  /** The best `allowed` block that passes in a far family, given the scores of the Structure's fit. */
  async bestFar(
    structure: Structure,
    scan: Scan,
    scores: readonly Float64Array[],
    allowed: (block: Block) => boolean,
    context: Context,
  ): Promise<Finding | undefined> {
    const blocks = (await screenFar(this.screen.table, scan, scores, context)).filter(allowed)
    if (blocks.length === 0) return undefined
    return this.withFit(structure, [], (fit) => this.best(fit, blocks, this.level.log))
  }

  screenNear(
    fit: Fit,
    families: readonly BlockFamily[],
    columns: readonly number[],
    level: number,
    length?: number,
  ): Block[] {
    const { screen } = this
    if (columns.length === 0) return []
    const screenFamily = (family: BlockFamily) => {
      const lefts = subsets(membersIn(orderOf(family), fit.members), family.members)
      if (lefts.length === 0 || !appliesTo(family, screen.bases)) return []
      const scan = this.scanOf(family, fit.members, level)
      const list = new Shortlist(scan, length)
      if (family.members === 0) {
        screenMains(screen, fit, Trends.of(fit), scan, columns, list)
      } else {
        const scores = interactionScores(fit).map((score) => screen.algebra.copy(score))
        screenInteractions(screen, { family, scores, lefts, rights: columns }, list)
      }
      return list.blocks
    }
    return families.flatMap((family) => screen.space.scoped(() => screenFamily(family)))
  }

  /** Tests the blocks in the screen's order, until none is left that could do better. */
  best(fit: Fit, blocks: readonly Block[], level: number): Finding | undefined {
    let best: Finding | undefined
    let passed = 0
    for (const block of blocks.toSorted((a, b) => a.bound - b.bound)) {
      const tie = best ? best.bound + SCREEN_TIE * Math.abs(best.bound) : level
      const bar = best && passed < ENOUGH_PASSES ? Math.max(best.rank, tie) : tie
      if (block.bound > bar) break
      const { plain, guarded } = testBlock(this.screen, fit, block, bar - block.logPenalty)
      const logP = guarded + block.logPenalty
      const passes = logP <= this.level.log
      const finding = { ...block, logP, passes, rank: passes ? plain + block.logPenalty : logP }
      if (logP <= level && (!best || isBetter(finding, best))) best = finding
      passed += Number(passes)
    }
    return best
  }
}
