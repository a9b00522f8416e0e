import { type Context, runTasks } from '@vs/core'
import { range } from '@vs/core/numeric'
import { frameOf } from '../data/frame'
import type { Study } from '../data/study'
import type { Structure } from '../em/component'
import { clamp } from '../numbers'
import { effortOf } from './effort'
import { byMerit, Collection, canSupport, type Fit, isSound } from './fit'
import type { NoiseRange } from './moves'
import { PARTITIONS } from './partitions'
import { groundOf } from './starts'
import { simplestStructure } from './structure'
import { type Climb, climbTask, startTask } from './tasks'

const ROUND = PARTITIONS.length
const PATIENCE = { quick: 1, deep: 12 }
const MOST_DEEP_ROUNDS = 8
/** Cells that the deep starts for one K may scan at each of their steps, together. */
const DEEP_BUDGET = 4e8
/** Starts that end within this of the best score have found the same groups. */
export const SAME_FIT = 3
/** So many starts that agree settle a number of groups. */
const AGREEMENT = 3
/** The nearer that a K comes to the best score, the more rounds of starts it gets after the first. */
const PROMISE = [
  { behind: 8, rounds: 4 },
  { behind: 25, rounds: 1 },
]
/** Below this effort, a round has half its starts. */
const LOW_EFFORT = 0.25

/** How many starts were run for some K, and how many of them ended at the best fit that any did. */
export interface StartCount {
  readonly run: number
  readonly reached: number
}

interface Allowance {
  /** How far K is past the best so far; at least 1. */
  readonly lag: number
  readonly effort: number
  readonly mostRounds: number
}

/** Groups hide best behind many predictors and few responses, and then take long starts to find. */
function deepRounds({ size, variables, responses }: Study, groups: number): number {
  const wanted = (MOST_DEEP_ROUNDS * variables.length) / size / responses.length ** 2
  const affordable = DEEP_BUDGET / (ROUND * size * variables.length * groups * responses.length)
  return Math.round(clamp(Math.min(wanted, affordable || 0), 0, MOST_DEEP_ROUNDS))
}

/** Builds the collection of one Study, in rounds of tasks whose results no Executor can change. */
export class Explorer {
  collection = new Collection()
  /** The kinds of noise that climbs may try. */
  noise?: NoiseRange
  readonly startCounts = new Map<number, StartCount>()
  private searches = 0

  constructor(
    readonly study: Study,
    /** The least K that the user will accept. */
    private readonly leastGroups: number,
    private readonly context: Context,
  ) {}

  /** The best K so far, or the least that the user accepts. */
  get frontier(): number {
    return Math.max(this.collection.best.structure.groups, this.leastGroups)
  }

  /** The best fit for each K that has one. */
  leaders(mostGroups = this.study.mostGroups): Fit[] {
    return range(mostGroups).flatMap((k) => this.collection.withGroups(k + 1).slice(0, 1))
  }

  /** Climbs from fits, or from their memberships to other Structures. */
  async climb(starts: readonly (Partial<Climb> & { from: Fit })[]): Promise<void> {
    const climbs = starts.map((start) => ({
      structure: start.from.structure,
      noise: this.noise,
      ...start,
    }))
    this.collection.add((await runTasks(this.context, climbTask, this.study, climbs)).flat())
  }

  /** Rounds of starts for one more group than `parent` has; their ends, from the best. */
  private async runStarts(parent: Fit, { lag, effort, mostRounds }: Allowance): Promise<Fit[]> {
    const { study, context } = this
    const groups = parent.structure.groups + 1
    const rival = this.collection.best.score
    const deep = deepRounds(study, groups) >> (2 * lag - 2)
    const rounds = Math.min(mostRounds, (MOST_DEEP_ROUNDS + 1) * effort ** 2)
    const turns = range(lag > 2 || effort < LOW_EFFORT ? ROUND / 2 : ROUND)
    const ground = groundOf(frameOf(study), parent)
    const search = this.searches++
    const ends: Fit[] = []
    for (let round = 0; round < rounds; round++) {
      const patience = round > 0 && round <= deep ? PATIENCE.deep : PATIENCE.quick
      const starts = turns.map((turn) => ({ ...ground, turn, patience }))
      const stream = [study.weights.length, search, round]
      const fits = await runTasks(context, startTask, study, starts, { stream })
      ends.push(...fits.flatMap((fit) => fit ?? []))
      const top = ends.sort(byMerit)[0]?.score ?? Infinity
      const reached = ends.filter((fit) => isSound(fit) && fit.score < top + SAME_FIT).length
      this.startCounts.set(groups, { run: (round + 1) * turns.length, reached })
      const isSettled = reached >= AGREEMENT && top < rival - SAME_FIT
      const promise = PROMISE.find(({ behind }) => lag === 1 && top - rival < behind)
      if (isSettled || round >= Math.max(deep, promise?.rounds ?? 0)) break
    }
    return ends
  }

  /** Looks for K groups, from the best fit with one fewer. Effort falls off past the best K. */
  async addGroup(groups: number, mostRounds = Infinity): Promise<void> {
    const [parent] = this.collection.withGroups(groups - 1)
    if (!parent || !canSupport(this.study, { ...simplestStructure(this.study), groups })) return
    const rival = groups > this.leastGroups ? this.collection.best.score : undefined
    const lag = Math.max(groups - this.frontier, 1)
    const effort = effortOf(this.study, { ...parent.structure, groups })
    const ends = await this.runStarts(parent, { lag, effort, mostRounds })
    this.collection.add(ends)
    const other = ends.find((fit) => fit.score > ends[0].score + SAME_FIT)
    const finalists = ends.slice(0, 1)
    if (other && lag === 1 && effort > LOW_EFFORT) finalists.push(other)
    await this.climb(finalists.map((from) => ({ from, rival })))
  }

  /** Looks for K groups by leaving out one group of the best fit with one more. */
  async dropGroup(groups: number): Promise<void> {
    const [larger] = this.collection.withGroups(groups + 1)
    if (!larger) return
    const smallest = range(groups + 1).sort((a, b) => larger.sizes[a] - larger.sizes[b])
    const starts = smallest.slice(0, groups > 1 ? 2 : 1).map((dropped) => {
      const others = <Item>(items: readonly Item[]) => items.filter((_, k) => k !== dropped)
      const { ranks } = larger.structure
      const structure: Structure = {
        ...larger.structure,
        groups,
        ...(ranks && { ranks: others(ranks) }),
      }
      const from = { ...larger, components: others(larger.components), gates: others(larger.gates) }
      return {
        from,
        structure,
        rival: groups >= this.frontier ? undefined : this.collection.best.score,
      }
    })
    await this.climb(starts)
  }
}
