import { allocateColumns } from '@vs/core/columns'
import { fitGlm, type GlmFit, type GlmOptions } from '@vs/families'
import { paddedLength } from '@vs/kernels'
import type { Likelihood } from '../solver/likelihood'
import { withMemory } from '../solver/memory'
import { centreEffects, inUserUnits, type SparseFit } from './fit'
import type { Problem } from './problem'

/** Exact Newton steps are taken on so many parameters, and so many cells, at most. */
const MOST_PARAMETERS = 600
const MOST_CELLS = 50_000_000

/** Whether a fit on so many columns can write them out, and take exact Newton steps. */
export const isNarrow = ({ data, responseScales, limits }: Problem, columns: number) =>
  !limits &&
  columns * responseScales.length <= MOST_PARAMETERS &&
  columns * data.rowCount <= MOST_CELLS

/** Some of the problem's terms, standardised and written out. */
export function writeColumns(problem: Problem, places: Int32Array): Float64Array[] {
  const { rowCount } = problem.data
  const design = problem.makeDesign(places)
  return withMemory((allocate) => {
    const space = allocate(paddedLength(rowCount))
    const column = space.vector(rowCount)
    return allocateColumns(places.length, rowCount).map((out, j) => {
      design.read(space, j, column, 0)
      out.set(column)
      return out
    })
  })
}

/** Maximum likelihood on some written columns. */
export function maximise(
  { intercept }: Problem,
  { family, observations, offset }: Likelihood,
  columns: readonly Float64Array[],
  options: GlmOptions = {},
): GlmFit {
  return fitGlm(family, observations, columns, { offset, intercept, ...options })
}

/** Such a fit on the terms at `places`, in the user's units. */
export function fromGlm(problem: Problem, places: Int32Array, fit: GlmFit): SparseFit {
  const { intercepts, shape } = fit
  const coefficients = fit.slopes.map((slopes) => [...slopes])
  const active = Array.from(places)
  return centreEffects(problem, inUserUnits(problem, { active, coefficients, intercepts, shape }))
}
