import { range } from '@vs/core/numeric'
import { kindOf } from '../data/variables'
import { expand, type Fit, Incumbent } from './fit'
import { supportMoves } from './moves'
import type { Search } from './size'
import { canSupport } from './soundness'
import { edited } from './structure'

const MOST_VARIABLES = 150
/** Short of the full model, an equation grows to this share of the rows. */
const SHARE_OF_ROWS = 0.25
/** It stops growing when its new variables explain no more than this many times what noise would. */
const CHANCE = 1.5
/** The z-scores below which variables leave a large model, in turn. */
const SWEEPS = [0.7, 1.3, 2, 2.5]
const STOP = { iterations: 3, tolerance: 0.1 }

/**
 * When many predictors matter, or their effects cancel, none stands out alone. So a climb also
 * starts from above: from all the predictors, or from equations grown well past what pays.
 */
export function largeStart(search: Search, from: Fit): Fit | undefined {
  const { study } = search
  const incumbent = new Incumbent(search, expand(search, from))
  const responses = range(study.responses.length)
  const all = range(study.columns.length).filter((each) => kindOf(study, each) === 'linear')
  const full = edited(study, from.structure, [{ responses, add: all }])
  if (study.terms.length <= MOST_VARIABLES && canSupport(search, full))
    incumbent.attempt(full, STOP, () => true)
  else grow(search, incumbent)
  thin(search, incumbent)
  const { fit } = incumbent.present
  const isNew = (own: readonly number[], m: number) =>
    own.some((variable) => !from.structure.support[m].includes(variable))
  return fit.structure.support.some(isNew) ? fit : undefined
}

/** Drops the variables that noise could have given, in a few sweeps. One at a time would take a refit for each. */
function thin(search: Search, incumbent: Incumbent): void {
  for (const bar of SWEEPS) {
    const { byUnit } = supportMoves(search, incumbent.present, { outsiders: 0, isJoint: false })
    const idle = byUnit.flat().filter(({ gain }) => -gain < bar ** 2 / 2)
    if (idle.length > 0)
      incumbent.attempt(
        edited(search.study, incumbent.present.fit.structure, idle),
        STOP,
        () => true,
      )
  }
}

function grow(search: Search, incumbent: Incumbent): void {
  const { study } = search
  const most = Math.min(MOST_VARIABLES, SHARE_OF_ROWS * study.size)
  for (let step = 2; ; step++) {
    const { structure } = incumbent.present.fit
    const { byUnit } = supportMoves(search, incumbent.present, {
      outsiders: 2 * step,
      isJoint: false,
    })
    const edits = byUnit.flatMap((moves, m) => {
      const best = moves
        .filter(({ add }) => add)
        .sort((a, b) => b.gain - a.gain)
        .slice(0, step)
      const isGrowing =
        structure.support[m].length < most &&
        best[0]?.gain > (CHANCE * Math.log(study.columns.length)) / 2
      return isGrowing ? best : []
    })
    const next = edited(study, structure, edits)
    if (
      edits.length === 0 ||
      !canSupport(search, next) ||
      !incumbent.attempt(next, STOP, () => true)
    )
      break
  }
}
