import { type Context, checkpoint } from '@vs/core'
import type { Examiner, Finding } from './examiner'
import { FAR, FINE, NEAR, SINGLES } from './families'
import { keyOf, without } from './lists'
import type { BlocksModel } from './model'
import { bestGroup } from './pursuit'
import { type Block, newcomers } from './shortlist'
import { Trial } from './trial'

const ROWS_PER_MEMBER = 8
const MOST_MOVES = 1000
/** The largest adjusted log p-value of a column that is worth a try. */
const NEAR_MISS = Math.log(5)
/** Fits whose costs differ by less are equally good: rounding must not choose between copies. */
const SAME_COST = 0.1

type Members = readonly number[]

/** Adds, prunes and exchanges columns until each member is needed and no other column is. */
export class Search {
  /** S, in order of entry. */
  members: Members = []
  /** One for each member, weakest first. */
  trials: Trial[] = []
  /** What stopped the search early, if anything did. */
  limit: BlocksModel['stoppedBy'] = null
  /** The far block by which a column came in, if it did. */
  readonly farEntries = new Map<number, Finding>()
  private readonly visited = new Set([''])
  private fraction = 0

  constructor(
    readonly examiner: Examiner,
    private readonly context: Context,
  ) {}

  async run(): Promise<void> {
    for (let moves = 0; ; moves++) {
      await checkpoint(this.context.signal)
      this.limit = moves < MOST_MOVES ? null : 'moves'
      const next =
        this.addNear() ?? (await this.prune()) ?? (await this.exchange()) ?? (await this.addFar())
      if (!next) return
      this.members = next
      this.visited.add(keyOf(next))
    }
  }

  private isNew(members: Members): boolean {
    return this.limit !== 'moves' && !this.visited.has(keyOf(members))
  }

  /** The most members that the rows can bear. */
  private get capacity(): number {
    return Math.max(2, this.examiner.screen.rowCount / ROWS_PER_MEMBER)
  }

  /** The members and the block's outside columns, unless the rows cannot bear that many. */
  private grow(block: Block | undefined, members = this.members): Members | undefined {
    if (!block) return undefined
    const grown = [...members, ...newcomers(block)]
    if (grown.length <= this.capacity) return grown
    this.limit ??= 'columns'
    return undefined
  }

  private addNear(): Members | undefined {
    const { examiner, members } = this
    this.report('Adding columns', 0)
    const allowed = (column: number) => this.isNew([...members, column])
    return examiner.withFit(members, (fit) => {
      const block = examiner.bestNear(fit, NEAR, allowed) ?? examiner.bestNear(fit, FINE, allowed)
      if (!block || !fit.isFull) return this.grow(block)
      this.limit ??= 'columns'
      return undefined
    })
  }

  /** Correlated columns of opposite effects hide each other, so the nearest miss is given a try. */
  private addMasked(miss: Finding | undefined): Members | undefined {
    if (!miss) return undefined
    const { examiner, members } = this
    const [first] = newcomers(miss)
    const tried = [...members, first]
    const allowed = (column: number) => this.isNew([...tried, column])
    const second = examiner.withFit(tried, (fit) => examiner.bestNear(fit, [SINGLES], allowed))
    return second && examiner.isNeeded(first, [...members, ...newcomers(second)])
      ? this.grow(second, tried)
      : undefined
  }

  private async prune(): Promise<Members | undefined> {
    const trials = []
    for (const column of this.members) {
      await checkpoint(this.context.signal)
      this.report('Checking each column', 0.1 + (0.2 * trials.length) / this.members.length)
      trials.push(new Trial(this.examiner, column, without(this.members, column)))
    }
    this.trials = trials.sort((a, b) => b.rank - a.rank)
    const [weakest] = this.trials
    return weakest && !weakest.own?.passes ? weakest.others : undefined
  }

  private async exchange(): Promise<Members | undefined> {
    for (const trial of this.trials) {
      await checkpoint(this.context.signal)
      const exchanged = this.oneForOne(trial) ?? this.twoForOne(trial)
      if (exchanged) return exchanged
    }
    return undefined
  }

  /** No test can tell a member from its stand-ins, so the one that gives the best fit stays. */
  private oneForOne({ column, others, standIns }: Trial): Members | undefined {
    const { examiner } = this
    const swaps = standIns.map((twin) => [...others, twin]).filter((swapped) => this.isNew(swapped))
    if (swaps.length === 0) return undefined
    // In the same order as the swaps, so that a copy gives the very same fit.
    const kept = [...others, column]
    const noises = examiner.withFit(kept, (fit) => fit.noises)
    const [present, ...costs] = [kept, ...swaps].map((each) =>
      examiner.withFit(each, (fit) => fit.cost(noises)),
    )
    const least = Math.min(...costs) + SAME_COST
    return least < present ? swaps[costs.findIndex((cost) => cost < least)] : undefined
  }

  /** A member that is a blend of two columns, its rival and one more, yields to them. */
  private twoForOne({ column, others, rival }: Trial): Members | undefined {
    if (!rival) return undefined
    const { examiner } = this
    const swapped = [...others, ...newcomers(rival)]
    const allowed = (other: number) => other !== column && this.isNew([...swapped, other])
    const second = examiner.withFit(swapped, (fit) => examiner.bestNear(fit, NEAR, allowed))
    if (!second) return undefined
    const split = [...swapped, ...newcomers(second)]
    const isWorthIt = (each: number) => examiner.isNeeded(each, [...without(split, each), column])
    const yields = !examiner.isNeeded(column, split) && split.slice(-2).every(isWorthIt)
    return yields ? this.grow(second, swapped) : undefined
  }

  private async addFar(): Promise<Members | undefined> {
    const { examiner, members, context } = this
    const { scores, miss, group } = examiner.withFit(members, (fit) => ({
      scores: fit.scores.map((score) => score.slice()),
      miss: examiner.bestNear(fit, [SINGLES], () => true, NEAR_MISS),
      // Last, since it uses up the fit.
      group: bestGroup(examiner.screen, fit, this.capacity - members.length, examiner.level),
    }))
    const unmasked = this.addMasked(miss)
    if (unmasked) return unmasked
    if (group.length > 0 && this.isNew([...members, ...group])) return [...members, ...group]
    const allowed = (block: Block) => this.isNew([...members, ...newcomers(block)])
    for (const family of FAR) {
      const report = (done: number) => this.report(`Scanning ${family.name}`, 0.3 + 0.6 * done)
      const scan = examiner.scanOf(family, members)
      const block = await examiner.bestFar(scan, scores, allowed, context, report)
      const grown = this.grow(block)
      if (!block || !grown) continue
      for (const column of newcomers(block)) this.farEntries.set(column, block)
      return grown
    }
    return undefined
  }

  /** The number of moves is not known in advance, so progress waits rather than goes back. */
  private report(stage: string, fraction: number): void {
    this.fraction = Math.max(this.fraction, fraction)
    this.context.onProgress?.({ stage, fraction: this.fraction })
  }
}
