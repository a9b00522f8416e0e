import type { Context } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Allocate } from '@vs/kernels'
import { testBlock } from './block-test'
import { type Family, FINE, membersIn, NEAR, orderOf } from './families'
import { screenFar } from './far'
import type { Fit } from './fit'
import { keyOf, subsets } from './lists'
import type { Problem } from './problem'
import { refinedFit } from './refine'
import { Screen } from './screen'
import { screenInteractions } from './screen-interactions'
import { screenMains } from './screen-mains'
import { type Block, newcomers, type Scan, Shortlist } from './shortlist'
import { Terms } from './terms'

/** Log p-values this close, relatively, are a tie: rounding must not choose between copies. */
const TIE = 1e-6
/** The same for the screens, which are rougher. */
const SCREEN_TIE = 1e-4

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
  readonly screen: Screen
  private readonly terms: Terms
  /** log α */
  readonly level: number
  private readonly needs = new Map<string, boolean>()

  constructor(
    readonly problem: Problem,
    alpha: number,
    allocate: Allocate,
  ) {
    this.screen = Screen.of(problem.table, allocate)
    this.terms = new Terms(
      problem.predictors,
      this.screen.bases,
      problem.responses.length,
      allocate,
    )
    this.level = Math.log(alpha)
  }

  /** Runs `use` on the working fit of `members`, which must not outlive it. */
  withFit<Result>(members: readonly number[], use: (fit: Fit) => Result): Result {
    const { screen, terms, problem } = this
    return terms.space.scoped(() => use(refinedFit(screen, terms, problem.responses, members)))
  }

  scanOf(family: Family, members: readonly number[], level = this.level): Scan {
    const { predictors, responses } = this.problem
    return {
      family,
      members,
      level,
      columnCount: predictors.length,
      responseCount: responses.length,
    }
  }

  /** The best block that would add one `allowed` column to the fit, and by default that passes. */
  bestNear(
    fit: Fit,
    families: readonly Family[],
    allowed: (column: number) => boolean,
    level = this.level,
  ) {
    const columns = range(this.problem.predictors.length).filter(
      (column) => !fit.members.includes(column) && allowed(column),
    )
    return this.best(fit, this.screenNear(fit, families, columns, level), level)
  }

  /** The best block that would add `column` to the fit, whether or not it passes. */
  bestFor(fit: Fit, column: number): Finding | undefined {
    return this.best(fit, this.screenNear(fit, [...NEAR, ...FINE], [column], Infinity), Infinity)
  }

  /** Whether any block passes that would add `column` to the fit of `others`. */
  isNeeded(column: number, others: readonly number[]): boolean {
    const { level, needs } = this
    const passesIn = (fit: Fit, family: Family) =>
      this.screenNear(fit, [family], [column], level).some((block) =>
        this.best(fit, [block], level),
      )
    const key = `${column} ${keyOf(others)}`
    const answer =
      needs.get(key) ??
      this.withFit(others, (fit) => [...NEAR, ...FINE].some((family) => passesIn(fit, family)))
    needs.set(key, answer)
    return answer
  }

  /** The best `allowed` block that passes in a far family, given the scores of the members' fit. */
  async bestFar(
    scan: Scan,
    scores: readonly Float64Array[],
    allowed: (block: Block) => boolean,
    context: Context,
    onProgress: (fraction: number) => void,
  ): Promise<Finding | undefined> {
    const hopeful = await screenFar(this.problem.table, scan, scores, context, onProgress)
    const blocks = hopeful.filter(allowed)
    if (blocks.length === 0) return undefined
    return this.withFit(scan.members, (fit) => this.best(fit, blocks, this.level))
  }

  private screenNear(fit: Fit, families: readonly Family[], columns: number[], level: number) {
    const { screen } = this
    return screen.space.scoped(() => {
      const scores = fit.scores.map((score) => screen.copy(score))
      return families.flatMap((family) => {
        const lefts = subsets(membersIn(orderOf(family), fit.members), family.members)
        if (lefts.length === 0) return []
        const list = new Shortlist(this.scanOf(family, fit.members, level))
        if (family.members === 0) screenMains(screen, fit, family, columns, list)
        else screenInteractions(screen, { family, scores, lefts, rights: columns }, list)
        return list.blocks
      })
    })
  }

  /** Tests the blocks in order of hope, until none is left that could do better. */
  private best(fit: Fit, blocks: readonly Block[], level: number): Finding | undefined {
    let best: Finding | undefined
    for (const block of blocks.toSorted((a, b) => a.hope - b.hope)) {
      const bar = best ? Math.max(best.rank, best.hope + SCREEN_TIE * Math.abs(best.hope)) : level
      if (block.hope > bar) break
      const { plain, guarded } = testBlock(this.screen, fit, block, bar - block.logPenalty)
      const logP = guarded + block.logPenalty
      const passes = logP <= this.level
      const finding = { ...block, logP, passes, rank: passes ? plain + block.logPenalty : logP }
      if (logP <= level && (!best || isBetter(finding, best))) best = finding
    }
    return best
  }
}
