import { chiSquareQuantileOfLog, logChiSquareTail } from '@vs/core/tails'
import { type BlockFamily, logBlockCount } from './kinds'

/** Stands for a response's index when a block is tested against all the responses together. */
export const JOINTLY = -1

/** A screen's energy is a guess at a block's statistic, whose square root it may miss by this. */
const SLACK = 1
/** The most blocks of one family that go on to the exact test. */
const LENGTH = 40

/** The products of the first few functions of some columns, set against a response. */
export interface Block {
  readonly family: BlockFamily
  /** Members first. */
  readonly columns: readonly number[]
  readonly depth: number
  readonly response: number
  /** Added to a log p-value, adjusts it for the number of blocks and their share of α. */
  readonly logPenalty: number
  /** The smallest adjusted log p-value that the screen leaves room for. */
  readonly bound: number
}

/** The outside columns that a block would add. */
export const newcomers = ({ columns, family }: Block) => columns.slice(family.members)

/** The column that a near block would add. */
export const subjectOf = ({ columns }: Block) => columns[columns.length - 1]

/** What the blocks of one scan have in common. */
export interface Scan {
  readonly family: BlockFamily
  readonly members: readonly number[]
  readonly columnCount: number
  readonly responseCount: number
  /** Blocks with no chance of an adjusted log p-value below this are dropped. */
  readonly level: number
  /** For each kind, its share of the error level. */
  readonly shares: readonly number[]
}

/** Added to a log p-value, adjusts it for the blocks of its kind, and for the responses. */
export function logPenaltyOf(scan: Scan, kind: number, isJoint = false): number {
  const { family, members, columnCount, responseCount, shares } = scan
  // Several responses: half of each share for the single ones, half for all together.
  const ways = responseCount === 1 ? 1 : isJoint ? 2 : 2 * responseCount
  return logBlockCount(family, members, columnCount) + Math.log(ways / shares[kind])
}

/** The smallest log p-value that a rough energy leaves room for. */
export const boundOf = (energy: number, degrees: number) =>
  logChiSquareTail((Math.sqrt(energy) + SLACK) ** 2, degrees)

export const mostPromising = (blocks: readonly Block[], length = LENGTH) =>
  blocks.toSorted((a, b) => a.bound - b.bound).slice(0, length)

/** Keeps the most promising of the blocks that a screen offers, in constant memory. */
export class Shortlist {
  private kept: Block[] = []
  private level: number
  /** The energy needed to get on the list, by kind, response or joint, and degrees of freedom. */
  private bars: number[][] = []
  private readonly logPenalties: number[]

  constructor(
    private readonly scan: Scan,
    private readonly length = LENGTH,
  ) {
    this.logPenalties = scan.shares.flatMap((_, kind) => [
      logPenaltyOf(scan, kind),
      logPenaltyOf(scan, kind, true),
    ])
    this.level = scan.level
    this.resetBars()
  }

  get blocks(): Block[] {
    return mostPromising(this.kept, this.length)
  }

  /** Offers the block of `partners` and `column`, with `size` functions and an energy by response. */
  offer(
    partners: readonly number[],
    column: number,
    kind: number,
    size: number,
    energies: Float64Array,
  ): void {
    const count = energies.length
    let total = 0
    for (let response = 0; response < count; response++) {
      total += energies[response]
      if (energies[response] > this.bar(2 * kind, size)) {
        this.keep([...partners, column], kind, response, size, energies[response])
      }
    }
    if (count > 1 && total > this.bar(2 * kind + 1, count * size)) {
      this.keep([...partners, column], kind, JOINTLY, count * size, total)
    }
  }

  /** An energy, summed over the responses, that every block on the list reaches if it has this size. */
  floor(kind: number, size: number): number {
    return Math.min(
      this.bar(2 * kind, size),
      this.bar(2 * kind + 1, this.scan.responseCount * size),
    )
  }

  private bar(slot: number, degrees: number): number {
    const bars = this.bars[slot]
    if (bars[degrees] === undefined) {
      const statistic = chiSquareQuantileOfLog(this.level - this.logPenalties[slot], degrees)
      bars[degrees] = Math.max(Math.sqrt(statistic) - SLACK, 0) ** 2
    }
    return bars[degrees]
  }

  private keep(columns: number[], kind: number, response: number, degrees: number, energy: number) {
    const { family } = this.scan
    const logPenalty = this.logPenalties[2 * kind + Number(response === JOINTLY)]
    const bound = boundOf(energy, degrees) + logPenalty
    this.kept.push({
      family,
      columns,
      depth: family.kinds[kind].depth,
      response,
      logPenalty,
      bound,
    })
    if (this.kept.length < 4 * this.length) return
    this.kept = this.blocks
    this.level = this.kept[this.length - 1].bound
    this.resetBars()
  }

  private resetBars(): void {
    this.bars = this.logPenalties.map(() => [])
  }
}
