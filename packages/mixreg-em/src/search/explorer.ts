import { type Context, runTasks } from '@vs/core'
import { frameOf } from '../data/frame'
import type { Study } from '../data/study'
import type { Structure } from '../em/component'
import { clamp, range } from '../numbers'
import { effortOf } from './effort'
import { byMerit, Collection, canSupport, type Fit, isSound } from './fit'
import { leadsOf } from './leads'
import type { NoiseRange } from './moves'
import { PARTITIONS } from './partitions'
import { simplestStructure } from './structure'
import { type Climb, climbTask, startTask } from './tasks'

const ROUND = PARTITIONS.length
const PATIENCE = { quick: 1, deep: 12 }
const MOST_DEEP_ROUNDS = 8
/** Cells that the deep starts for one K may scan at each of their steps, together. */
const DEEP_BUDGET = 4e8
/** Starts that end within this of the best score have found the same groups. */
const SAME_FIT = 3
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

  /** Looks for K groups, from the best fit with one fewer. Effort falls off past the best K. */
  async addGroup(groups: number, mostRounds = Infinity): Promise<void> {
    const [parent] = this.collection.withGroups(groups - 1)
    if (!parent || !canSupport(this.study, { ...simplestStructure(this.study), groups })) return
    const { best } = this.collection
    const lag = Math.max(groups - this.frontier, 1)
    const deep = deepRounds(this.study, groups) >> (2 * lag - 2)
    const effort = effortOf(this.study, { ...parent.structure, groups })
    const leads = leadsOf(frameOf(this.study), parent)
    const ends: Fit[] = []
    const stream = [this.study.weights.length, this.searches++]
    for (
      let round = 0;
      round < Math.min(mostRounds, (MOST_DEEP_ROUNDS + 1) * effort ** 2);
      round++
    ) {
      const patience = round > 0 && round <= deep ? PATIENCE.deep : PATIENCE.quick
      const starts = range(lag > 2 || effort < LOW_EFFORT ? ROUND / 2 : ROUND).map((turn) => ({
        parent,
        leads,
        turn,
        patience,
      }))
      const fits = await runTasks(this.context, startTask, this.study, starts, {
        stream: [...stream, round],
      })
      ends.push(...fits.flatMap((fit) => fit ?? []))
      ends.sort(byMerit)
      const reached = ends.filter(
        (fit) => isSound(fit) && fit.score < ends[0].score + SAME_FIT,
      ).length
      this.startCounts.set(groups, { run: (round + 1) * starts.length, reached })
      const lead = best.score - (ends[0]?.score ?? Infinity)
      if (reached >= AGREEMENT && lead > SAME_FIT) break
      const promising = PROMISE.find(({ behind }) => lag === 1 && -lead < behind)
      if (round >= Math.max(deep, promising?.rounds ?? 0)) break
    }
    const other = ends.find((fit) => fit.score > ends[0].score + SAME_FIT)
    const finalists = [ends[0], lag === 1 && effort > LOW_EFFORT ? other : undefined].flatMap(
      (fit) => fit ?? [],
    )
    this.collection.add(ends)
    const rival = groups > this.leastGroups ? best.score : undefined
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
