import { range } from '@vs/core/numeric'
import { crossProduct, dot, multiply } from '@vs/kernels'
import { type Frame, SCAN_WIDTH } from '../data/frame'
import { largest } from '../numbers'
import type { Fit } from './fit'
import { unitsOf } from './structure'
import { visitResiduals } from './working-residuals'

/** For each unit, every term's score statistic summed over the groups, ignoring collinearity. */
function roughScores(frame: Frame, fit: Fit, isJoint: boolean): Float64Array[] {
  const { space, predictors } = frame
  const scores = range(isJoint ? 1 : frame.study.responses.length).map(
    () => new Float64Array(predictors.columns),
  )
  const width = Math.min(SCAN_WIDTH, fit.sizes.length * frame.study.responses.length)
  const batch = space.matrix(predictors.rows, width)
  const products = space.matrix(predictors.columns, width)
  const waiting: { totals: Float64Array; factor: number }[] = []
  const flush = () => {
    crossProduct(space, predictors, batch.slice(0, waiting.length), products)
    for (const [index, { totals, factor }] of waiting.splice(0).entries()) {
      const column = products.column(index)
      for (let j = 0; j < totals.length; j++) totals[j] += factor * column[j] * column[j]
    }
  }
  for (const [k, component] of fit.components.entries()) {
    const memberships = frame.memberships.column(k)
    visitResiduals(frame, component, memberships, isJoint, ({ response, column, weights }) => {
      const [residuals, weighted] = [frame.matrix.column(column), batch.column(waiting.length)]
      multiply(space, weights, residuals, weighted)
      const factor = 1 / (dot(space, weighted, residuals) + Number.EPSILON)
      if (waiting.push({ totals: scores[isJoint ? 0 : response], factor }) === width) flush()
    })
  }
  if (waiting.length > 0) flush()
  return scores
}

/** For each unit, up to `count` variables outside its support that are worth an exact look. */
export function shortlists(frame: Frame, fit: Fit, isJoint: boolean, count: number): number[][] {
  const { variables, terms } = frame.study
  const supports = unitsOf(fit.structure, isJoint).map(({ members }) => members)
  if (count === 0) return supports.map(() => [])
  if (variables.length <= count) {
    return supports.map((support) => range(variables.length).filter((v) => !support.includes(v)))
  }
  const scores = frame.space.scoped(() => roughScores(frame, fit, isJoint))
  return scores.map((byTerm, unit) => {
    const byVariable =
      terms.length === variables.length
        ? byTerm
        : variables.map(({ columns }) => {
            const total = columns.reduce((sum, column) => sum + byTerm[column - 1], 0)
            return total / Math.sqrt(columns.length)
          })
    for (const variable of supports[unit]) byVariable[variable] = 0
    return largest(byVariable, count)
  })
}
