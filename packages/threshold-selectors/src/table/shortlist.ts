import { chiSquareQuantileOfLog, logChiSquareTail } from '@vs/core/tails'
import { type Family, logBlockCount } from './families'

/** Stands for a response's index when a block is tested against all the responses together. */
export const JOINTLY = -1

/** A screen's energy is a guess at a block's statistic, whose square root it may miss by this. */
const SLACK = 1
/** The most blocks of one family that go on to the exact test. */
const LENGTH = 40

/** The products of the first few functions of some columns, set against a response. */
export interface Block {
  readonly family: Family
  /** Members first. */
  readonly columns: readonly number[]
  readonly depth: number
  readonly response: number
  /** Added to a log p-value, adjusts it for the number of blocks and their share of α. */
  readonly logPenalty: number
  /** The smallest adjusted log p-value that the screen leaves room for. */
  readonly hope: number
}

/** The outside columns that a block would add. */
export const newcomers = ({ columns, family }: Block) => columns.slice(family.members)

/** What the blocks of one scan have in common. */
export interface Scan {
  readonly family: Family
  readonly members: readonly number[]
  readonly columnCount: number
  readonly responseCount: number
  /** Blocks with no hope of an adjusted log p-value below this are dropped. */
  readonly level: number
}

/** The smallest log p-value that a rough energy leaves room for. */
export const hopeOf = (energy: number, degrees: number) =>
  logChiSquareTail((Math.sqrt(energy) + SLACK) ** 2, degrees)

export const mostHopeful = (blocks: readonly Block[]) =>
  blocks.toSorted((a, b) => a.hope - b.hope).slice(0, LENGTH)

/** Keeps the most hopeful of the blocks that a screen offers, in constant memory. */
export class Shortlist {
  private kept: Block[] = []
  private level: number
  /** The energy needed to get on the list, by kind, response or joint, and degrees of freedom. */
  private bars: number[][] = []
  private readonly logPenalties: number[]

  constructor(private readonly scan: Scan) {
    const { family, members, columnCount, responseCount, level } = scan
    const logCount = logBlockCount(family, members, columnCount)
    // Several responses: half of each share for the single ones, half for all together.
    const ways = responseCount > 1 ? [2 * responseCount, 2] : [1, 1]
    this.logPenalties = family.kinds.flatMap(({ share }) =>
      ways.map((count) => logCount + Math.log(count / share)),
    )
    this.level = level
    this.resetBars()
  }

  get blocks(): Block[] {
    return mostHopeful(this.kept)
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
    const hope = hopeOf(energy, degrees) + logPenalty
    this.kept.push({ family, columns, depth: family.kinds[kind].depth, response, logPenalty, hope })
    if (this.kept.length < 4 * LENGTH) return
    this.kept = this.blocks
    this.level = this.kept[LENGTH - 1].hope
    this.resetBars()
  }

  private resetBars(): void {
    this.bars = this.logPenalties.map(() => [])
  }
}
