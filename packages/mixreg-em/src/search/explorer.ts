import { type Context, runTasks, type Task } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Study } from '../data/study'
import { chanceGain, MOST_NOISE_GAIN, noiseGain } from './chance'
import type { Climb } from './climb'
import { Collection, type Fit, isSound, searchOf } from './fit'
import { separateGroups } from './separation'
import type { Rules, Search } from './size'
import { type Ground, groundOf } from './starts'
import { climbTask } from './tasks'

export type Procedure = 'mle' | 'rank' | 'auto'

/** Which models a search is to look among. */
export interface Plan extends Rules {
  readonly leastGroups: number
  readonly mostGroups: number
  /** `auto` lets reduced rank compete once the noise has proved to be correlated. */
  readonly procedure: Procedure
  /** Whether the groups are the Gaussian ones that have a penalised path and ranks. */
  readonly hasPath: boolean
}

/** How many starts were run for some K, and how many of them ended at the best fit that any did. */
export interface StartCount {
  readonly run: number
  readonly reached: number
}

export type Report = (fraction: number, stage: string) => void

/** Builds the collection of one Study, in rounds of tasks whose results no Executor can change. */
export class Explorer {
  readonly search: Search
  readonly collection = new Collection()
  private readonly separations = new WeakMap<Fit, number[]>()
  private readonly noiseGains = new WeakMap<Fit, number>()
  private readonly grounds = new WeakMap<Fit, Ground>()
  private batches = 0

  constructor(
    readonly study: Study,
    readonly plan: Plan,
    private readonly context: Context,
    readonly startCounts = new Map<number, StartCount>(),
  ) {
    this.search = searchOf(study, plan)
  }

  /** The best fit for each K that has one, by K. */
  get leaders(): Fit[] {
    return range(this.plan.mostGroups).flatMap((k) => this.collection.bestWith(k + 1) ?? [])
  }

  /** The best fit whose components are groups. */
  get best(): Fit {
    const leaders = new Set(this.leaders)
    return (
      this.collection.fits.find(
        (fit) => leaders.has(fit) && isSound(fit) && this.isSeparated(fit),
      ) ?? this.collection.best
    )
  }

  /** Its K, or the least that the user accepts. */
  get frontier(): number {
    return Math.max(this.best.structure.groups, this.plan.leastGroups)
  }

  /** For each of a fit's components, the first of those that make one group with it. */
  groupsOf(fit: Fit): number[] {
    const { groups } = fit.structure
    const isJudged = groups > 1 && this.study.parts.includes('separation')
    if (isJudged && this.isChance(fit)) return range(groups).fill(0)
    const firsts =
      this.separations.get(fit) ?? (isJudged ? separateGroups(this.search, fit) : range(groups))
    this.separations.set(fit, firsts)
    return firsts
  }

  /** Whether a fit beats fewer groups by no more than chance, or the shape of their noise, could explain. */
  private isChance(fit: Fit): boolean {
    const { search, study } = this
    // A kind of group that lost may have more to gain from freer noise.
    const singles = search.models.flatMap(
      (_, kind) => this.collection.bestWith(1, ({ model }) => model === kind) ?? [],
    )
    return [...this.leaders, ...singles].some((fewer) => {
      const lead = fewer.score - fit.score
      if (fewer.structure.groups >= fit.structure.groups || !isSound(fewer) || lead < 0)
        return false
      if (lead < chanceGain(search, fit, fewer)) return true
      if (lead > MOST_NOISE_GAIN * study.size * study.responses.length) return false
      const gain = this.noiseGains.get(fewer) ?? noiseGain(search, fewer)
      this.noiseGains.set(fewer, gain)
      return lead < gain
    })
  }

  /** A fit, with what its residuals hint at. */
  groundOf(parent: Fit): Ground {
    const ground = this.grounds.get(parent) ?? groundOf(this.search, parent)
    this.grounds.set(parent, ground)
    return ground
  }

  isSeparated(fit: Fit): boolean {
    return this.groupsOf(fit).every((first, k) => first === k)
  }

  run<Args, Result>(
    task: Task<Study, Args & Rules, Result>,
    jobs: readonly Args[],
    onDone?: (finished: number) => void,
  ): Promise<Result[]> {
    const { models, criterion } = this.plan
    const args = jobs.map((job) => ({ ...job, models, criterion: criterion?.penalty && criterion }))
    return runTasks(this.context, task, this.study, args, {
      stream: [this.study.weights.length, this.batches++],
      onDone,
    })
  }

  /** Adds every model that some climbs visit to the collection, and returns those. */
  async climb(climbs: readonly Climb[]): Promise<Fit[]> {
    const fits = (await this.run(climbTask, climbs)).flat()
    this.collection.add(fits)
    return fits
  }
}
