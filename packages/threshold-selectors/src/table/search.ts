import { type Context, checkpoint } from '@vs/core'
import type { Examiner, Finding } from './examiner'
import { FAR, FINE, NEAR, SINGLES } from './families'
import { without } from './lists'
import type { Block } from './shortlist'

const ROWS_PER_MEMBER = 8
const MOST_MOVES = 1000
const MOST_STAND_INS = 3
/** The largest adjusted log p-value of a column that is worth a try. */
const NEAR_MISS = Math.log(5)
/** Fits whose costs differ by less are equally good: rounding must not choose between copies. */
const SAME_COST = 0.1

type Members = readonly number[]

/** What becomes of the fit when one member is left out. */
export interface Trial {
  readonly column: number
  /** The best block that would bring it back. */
  readonly own?: Finding
  /** The best block that passes and would bring another column in its place. */
  readonly rival?: Finding
  /** The variance of each response's residuals without it. */
  readonly unexplained: readonly number[]
}

export type Limit = 'columns' | 'moves'

const keyOf = (members: Members) => members.toSorted((a, b) => a - b).join()
const newcomers = ({ columns, family }: Block) => columns.slice(family.members)
const rankOf = ({ own }: Trial) => own?.rank ?? Number.MAX_VALUE

export function varianceOf(values: Float64Array): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length
}

/** Adds, prunes and exchanges columns until each member is needed and no other column is. */
export class Search {
  /** S, in order of entry. */
  members: Members = []
  /** One for each member, weakest first. */
  trials: Trial[] = []
  /** What stopped the search early, if anything did. */
  limit?: Limit
  /** The far block by which a column came in, if it did. */
  readonly farEntries = new Map<number, Finding>()
  private readonly visited = new Set([''])
  private readonly needs = new Map<string, boolean>()
  private readonly twins = new WeakMap<Trial, number[]>()
  private fraction = 0

  constructor(
    readonly examiner: Examiner,
    private readonly context: Context,
  ) {}

  async run(): Promise<void> {
    for (let moves = 0; ; moves++) {
      await checkpoint(this.context.signal)
      this.limit = moves < MOST_MOVES ? undefined : 'moves'
      const next =
        this.addNear() ?? (await this.prune()) ?? (await this.exchange()) ?? (await this.addFar())
      if (!next) return
      this.members = next
      this.visited.add(keyOf(next))
    }
  }

  /** The outside columns that pass in place of a member, and leave it with nothing to add. */
  standIns(trial: Trial): number[] {
    const { examiner } = this
    const { column, rival } = trial
    const known = this.twins.get(trial)
    if (known) return known
    const others = without(this.members, column)
    const found: number[] = []
    const allowed = (other: number) => other !== column && !found.includes(other)
    for (let next = rival; next; ) {
      const { family } = next
      const [twin] = newcomers(next)
      if (this.isNeeded(column, [...others, twin]) || found.push(twin) === MOST_STAND_INS) break
      next = examiner.withFit(others, (fit) => examiner.bestNear(fit, [family], allowed))
    }
    this.twins.set(trial, found)
    return found
  }

  /** Whether `column` passes, given `others`. */
  private isNeeded(column: number, others: Members): boolean {
    const { examiner, needs } = this
    const key = `${column} ${keyOf(others)}`
    const answer = needs.get(key) ?? examiner.withFit(others, (fit) => examiner.passes(fit, column))
    needs.set(key, answer)
    return answer
  }

  private isNew(members: Members): boolean {
    return this.limit !== 'moves' && !this.visited.has(keyOf(members))
  }

  /** The members and the block's outside columns, unless the rows cannot bear that many. */
  private grow(block: Block | undefined, members = this.members): Members | undefined {
    if (!block) return undefined
    const grown = [...members, ...newcomers(block)]
    if (grown.length <= Math.max(2, this.examiner.screen.rowCount / ROWS_PER_MEMBER)) return grown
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
    return second && this.isNeeded(first, [...members, ...newcomers(second)])
      ? this.grow(second, tried)
      : undefined
  }

  private async prune(): Promise<Members | undefined> {
    const trials = []
    for (const column of this.members) {
      await checkpoint(this.context.signal)
      this.report('Checking each column', 0.1 + (0.2 * trials.length) / this.members.length)
      trials.push(this.leaveOut(column))
    }
    this.trials = trials.sort((a, b) => rankOf(b) - rankOf(a))
    const [weakest] = this.trials
    return weakest && !weakest.own?.passes ? without(this.members, weakest.column) : undefined
  }

  private leaveOut(column: number): Trial {
    const { examiner } = this
    return examiner.withFit(without(this.members, column), (fit) => {
      const own = examiner.bestFor(fit, column)
      const families = [...NEAR, ...FINE.filter((family) => family === own?.family)]
      const rival = examiner.bestNear(fit, families, (other) => other !== column)
      return { column, own, rival, unexplained: fit.residuals.map(varianceOf) }
    })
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
  private oneForOne(trial: Trial): Members | undefined {
    const { examiner, members } = this
    const swaps = this.standIns(trial)
      .map((twin) => [...without(members, trial.column), twin])
      .filter((swapped) => this.isNew(swapped))
    if (swaps.length === 0) return undefined
    const noises = examiner.withFit(members, (fit) => fit.noises)
    const [present, ...costs] = [members, ...swaps].map((each) =>
      examiner.withFit(each, (fit) => fit.cost(noises)),
    )
    const least = Math.min(...costs) + SAME_COST
    return least < present ? swaps[costs.findIndex((cost) => cost < least)] : undefined
  }

  /** A member that is a blend of two columns, its rival and one more, yields to them. */
  private twoForOne({ column, rival }: Trial): Members | undefined {
    if (!rival) return undefined
    const { examiner } = this
    const swapped = [...without(this.members, column), ...newcomers(rival)]
    const allowed = (other: number) => other !== column && this.isNew([...swapped, other])
    const second = examiner.withFit(swapped, (fit) => examiner.bestNear(fit, NEAR, allowed))
    const split = this.grow(second, swapped)
    if (!split || this.isNeeded(column, split)) return undefined
    const isWorthIt = (each: number) => this.isNeeded(each, [...without(split, each), column])
    return split.slice(-2).every(isWorthIt) ? split : undefined
  }

  private async addFar(): Promise<Members | undefined> {
    const { examiner, members, context } = this
    const { scores, miss } = examiner.withFit(members, (fit) => ({
      scores: fit.scores.map((score) => score.slice()),
      miss: examiner.bestNear(fit, [SINGLES], () => true, NEAR_MISS),
    }))
    const unmasked = this.addMasked(miss)
    if (unmasked) return unmasked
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
