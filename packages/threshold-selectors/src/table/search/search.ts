import { type Context, checkpoint } from '@vs/core'
import { FIRST_MEMBERS } from '../fit/refine'
import { EMPTY, type Structure, withMore } from '../fit/structure'
import { keyOf } from '../lists'
import type { BlocksModel } from '../report/result'
import { appliesTo, FAR, TRENDS } from '../screen/kinds'
import { interactionScores } from '../screen/scores'
import { type Block, newcomers } from '../screen/shortlist'
import type { Examiner, Finding } from './examiner'
import { maskedPair, oneForOne, twoForOne } from './exchange'
import { passingInFullModel } from './full-model'
import { bestGroup } from './pursuit'
import { Trial } from './trial'

const MOST_MOVES = 1000

/** Adds, prunes and exchanges columns until each member is needed and no other column is. */
export class Search {
  structure = EMPTY
  /** One for each member, weakest first. */
  trials: Trial[] = []
  /** What stopped the search early, if anything did. */
  limit: BlocksModel['stoppedBy'] = null
  /** The far block by which a column came in, if it did. */
  readonly farEntries = new Map<number, Finding>()
  /** The columns that passed in the full model. */
  private readonly certificates = new Map<number, Finding>()
  private readonly visited = new Set([''])
  /** The members that the fit has not been refined about. */
  private fresh: readonly number[] = []
  private fraction = 0

  constructor(
    readonly examiner: Examiner,
    private readonly context: Context,
  ) {}

  get members(): readonly number[] {
    return this.structure.members
  }

  async run(): Promise<void> {
    for (let moves = 0; ; moves++) {
      await checkpoint(this.context.signal)
      this.limit = moves < MOST_MOVES ? null : 'moves'
      const next =
        this.addNear() ??
        (await this.prune()) ??
        (await this.exchange()) ??
        this.addHidden() ??
        (await this.addFar())
      if (!next) return
      this.fresh = next.members.filter((column) => !this.members.includes(column))
      this.structure = next
      this.visited.add(keyOf(next.members))
    }
  }

  isNew(members: readonly number[]): boolean {
    return this.limit !== 'moves' && !this.visited.has(keyOf(members))
  }

  /** The outside columns that would lead from some members to a set not seen before. */
  openColumns(structure: Structure): number[] {
    const { members } = structure
    const barred = new Set<number>()
    for (const key of this.visited) {
      const seen = key.split(',')
      const extra =
        seen.length === members.length + 1 ? seen.filter((j) => !members.includes(Number(j))) : []
      if (key && extra.length === 1) barred.add(Number(extra[0]))
    }
    return this.limit === 'moves'
      ? []
      : this.examiner.outside(structure).filter((column) => !barred.has(column))
  }

  /** The members and the blocks' outside columns, as far as the rows can bear them. */
  grow(blocks: readonly (Block | undefined)[], structure = this.structure): Structure | undefined {
    let grown = structure
    for (const block of blocks) {
      if (!block) continue
      if (grown.members.length + block.family.outside > this.examiner.capacity)
        this.limit ??= 'columns'
      else {
        this.examiner.level.credit(block)
        grown = withMore(grown, newcomers(block))
      }
    }
    return grown !== structure && this.isNew(grown.members) ? grown : undefined
  }

  /** Among many members only the latest are refined, until no trend passes. */
  private addNear(): Structure | undefined {
    const { examiner, members } = this
    this.report('Adding columns', 0)
    const open = this.openColumns(this.structure)
    const attempt = (focus: readonly number[], isThorough: boolean) =>
      examiner.withFit(this.structure, focus, (fit) => {
        this.structure = fit.structure
        const block = isThorough
          ? examiner.firstNear(fit, open)
          : examiner.bestNear(fit, [TRENDS], open)
        if (!block || !fit.isFull) return this.grow([block])
        this.limit ??= 'columns'
        return undefined
      })
    const hurried = members.length > FIRST_MEMBERS ? attempt(this.fresh, false) : undefined
    return hurried ?? attempt(members, true) ?? this.addFromFullModel()
  }

  private addFromFullModel(): Structure | undefined {
    const { examiner } = this
    const findings = examiner.withFit(this.structure, [], (fit) =>
      passingInFullModel(examiner, fit),
    )
    for (const finding of findings) this.certificates.set(finding.columns[0], finding)
    return this.grow(findings)
  }

  /** Drops the weakest member if it fails, and then each other that failed and still does. */
  private async prune(): Promise<Structure | undefined> {
    const trialOf = (structure: Structure, column: number) =>
      new Trial(this.examiner, structure, column, this.certificates.get(column))
    const trials = []
    for (const column of this.members) {
      await checkpoint(this.context.signal)
      this.report('Checking each column', 0.1 + (0.2 * trials.length) / this.members.length)
      trials.push(trialOf(this.structure, column))
    }
    this.trials = trials.sort((a, b) => b.rank - a.rank)
    const [weakest, ...failed] = this.trials.filter(({ own }) => !own?.passes)
    if (!weakest) return undefined
    return failed.reduce((structure, { column }) => {
      this.visited.add(keyOf(structure.members))
      const { own, others } = trialOf(structure, column)
      return own?.passes ? structure : others
    }, weakest.others)
  }

  private async exchange(): Promise<Structure | undefined> {
    for (const trial of this.trials.filter(({ rival }) => rival)) {
      await checkpoint(this.context.signal)
      const exchanged = oneForOne(this, trial) ?? twoForOne(this, trial)
      if (exchanged) return exchanged
    }
    return undefined
  }

  /** Columns that hide each other: two of opposite effects, or many in few rows. */
  private addHidden(): Structure | undefined {
    const { examiner, structure } = this
    const group = () => examiner.withFit(structure, [], (fit) => bestGroup(examiner, fit))
    return maskedPair(this) ?? this.grow(group())
  }

  private async addFar(): Promise<Structure | undefined> {
    const { examiner, structure, members, context } = this
    const scores = examiner.withFit(structure, [], (fit) =>
      interactionScores(fit).map((score) => score.slice()),
    )
    const allowed = (block: Block) => this.isNew([...members, ...newcomers(block)])
    for (const family of FAR.filter((each) => appliesTo(each, examiner.screen.bases))) {
      const onProgress = ({ fraction = 0 }) =>
        this.report(`Scanning ${family.name}`, 0.3 + 0.6 * fraction)
      const scan = examiner.scanOf(family, members)
      const block = await examiner.bestFar(structure, scan, scores, allowed, {
        ...context,
        onProgress,
      })
      const grown = this.grow([block])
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
