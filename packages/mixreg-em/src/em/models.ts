import { range } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import { columnsOf } from '../data/study'
import type { ComponentModel, Structure } from './component'
import { correlatedModel } from './correlated'
import { leastSquaresModel } from './least-squares'
import { reducedRankModel } from './reduced-rank'
import { studentModel } from './student'

function gaussianModel(frame: Frame, structure: Structure, responses: number[]): ComponentModel {
  if (structure.ranks) return reducedRankModel(frame, structure, structure.ranks)
  if (structure.noise.factors > 0) return correlatedModel(frame, structure)
  return leastSquaresModel(frame, structure, responses)
}

/** The unpenalised component model of a Structure. */
export function componentModel(frame: Frame, structure: Structure): ComponentModel {
  const all = range(structure.support.length)
  const { tails } = structure.noise
  if (tails === 'gaussian') return gaussianModel(frame, structure, all)
  const parts = (tails === 'row' ? [all] : all.map((m) => [m])).map((responses) => ({
    responses,
    model: gaussianModel(frame, structure, responses),
    exactShare:
      (Math.max(...responses.map((m) => columnsOf(frame.study, structure.support[m]).length)) *
        structure.groups) /
      frame.study.size,
  }))
  return studentModel(frame, parts)
}
