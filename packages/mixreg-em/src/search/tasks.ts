import { createRandom, type Task } from '@vs/core'
import type { Study } from '../data/study'
import { type Climb, climb } from './climb'
import { type Fit, searchOf } from './fit'
import { followPath, type Path } from './path'
import type { Rules, Search } from './size'
import { runStart, type Start } from './starts'

function searchTask<Args, Result>(
  name: string,
  work: (search: Search, args: Args, seed: number) => Result,
): Task<Study, Args & Rules, Result> {
  return {
    name,
    run(study, args, { seed }) {
      const search = searchOf(study, args)
      return search.frame.scoped(() => work(search, args, seed))
    },
  }
}

export const startTask = searchTask<Start, Fit | undefined>(
  'mixture-start',
  (search, start, seed) => runStart(search, start, createRandom(seed)),
)
export const climbTask = searchTask<Climb, Fit[]>('mixture-climb', climb)
export const pathTask = searchTask<Path, Fit[]>('mixture-path', (search, path, seed) =>
  followPath(search, path, createRandom(seed)),
)

export const tasks = [startTask, climbTask, pathTask]
