import { createRandom, type Task } from '@vs/core'
import { frameOf } from '../data/frame'
import type { Study } from '../data/study'
import type { Parameters, Structure } from '../em/component'
import { type ClimbOptions, climb } from './climb'
import type { Fit } from './fit'
import { bestPenalisedFit, followPath, type PathEffort } from './path'
import { runStart, type Start } from './starts'

const PAPER_STARTS = 10

export const startTask: Task<Study, Start, Fit | undefined> = {
  name: 'mixture-start',
  run: (study, start, { seed }) => runStart(frameOf(study), start, createRandom(seed)),
}

export interface Climb extends ClimbOptions {
  readonly from: Parameters
  readonly structure: Structure
}

export const climbTask: Task<Study, Climb, Fit[]> = {
  name: 'mixture-climb',
  run: (study, { from, structure, ...options }) => climb(frameOf(study), from, structure, options),
}

export interface Path extends PathEffort {
  /** By default, the best penalised mixture from random partitions. */
  readonly seed?: Parameters
  readonly like: Structure
}

export const pathTask: Task<Study, Path, Fit[]> = {
  name: 'mixture-path',
  run(study, { seed, like, ...effort }, context) {
    const frame = frameOf(study)
    const { groups } = like
    // Half the level that keeps noise out, so that groups can form around the variables that enter.
    const lambda = Math.sqrt(Math.log(study.terms.length + 1) / (2 * groups * study.size))
    const settings = { groups, lambda, starts: PAPER_STARTS, tolerance: 0.1 }
    const start = seed ?? bestPenalisedFit(frame, settings, createRandom(context.seed))
    return start ? followPath(frame, start, like, effort) : []
  },
}

export const tasks = [startTask, climbTask, pathTask]
