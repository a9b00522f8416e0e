import { range } from '@vs/core/numeric'
import { multiply, type Vector } from '@vs/kernels'
import type { Frame } from '../../data/frame'
import type { Conditioning, Regression, WorkingResidual } from '../../em/component'
import { choleskyOf, squareOf } from '../../em/square'
import { addScaled, carriedOver, zeros } from '../../numbers'
import { covarianceOf, precisionOf } from './covariance'
import { residualsOf } from './density'
import type { GaussianComponent } from './form'
import { weighRows } from './shapes'

/** For each response: how much of each residual its conditional one holds, and that one's precision. */
function blendsOf(component: GaussianComponent, conditioning: Conditioning) {
  const all = range(component.variances.length)
  if (conditioning === 'others') {
    return all.map((m) => {
      const row = precisionOf(component).row(m)
      return { shares: row.map((value) => value / row[m] || 0), precision: row[m] }
    })
  }
  const decomposition = choleskyOf(squareOf(all.length, (m, l) => covarianceOf(component, m, l)))
  const columns = all.map((m) => decomposition.inverseColumn(m))
  return all.map((m) => ({
    shares: columns.map((column) => column[m] / columns[m][m] || 0),
    precision: columns[m][m] ** 2,
  }))
}

function blendRegressions(
  regressions: readonly Regression[],
  m: number,
  shares: readonly number[],
): Regression {
  const coefficients = zeros(regressions[m].columns.length)
  for (let l = 0; l <= m; l++)
    addScaled(shares[l], carriedOver(regressions[m].columns, regressions[l]), coefficients)
  return { ...regressions[m], coefficients }
}

export function workingResiduals(
  frame: Frame,
  component: GaussianComponent,
  weights: Vector,
  conditioning: Conditioning,
) {
  const { shapes, regressions, loadings } = component
  const member = { component, weights }
  const common = shapes.length === 1 ? weighRows(frame, member, shapes[0]).weights : undefined
  const blends =
    loadings.length > 0 && conditioning !== 'none' ? blendsOf(component, conditioning) : []
  const residuals = blends.map((_, m) => residualsOf(frame, component, m))
  return (m: number): WorkingResidual => {
    const shape = shapes[common ? 0 : m]
    const curvature = common ?? weighRows(frame, member, shape).weights
    const blend = blends[m]
    const score = blend ? frame.vector() : residualsOf(frame, component, m)
    if (blend) frame.columns.combine(residuals, blend.shares, score)
    multiply(frame.space, curvature, score, score)
    const { degrees = Infinity, responses } = shape
    return {
      score,
      curvature,
      precision: blend?.precision ?? 1 / covarianceOf(component, m, m),
      regression:
        blend && conditioning === 'earlier'
          ? blendRegressions(regressions, m, blend.shares)
          : regressions[m],
      hasVariance: true,
      efficiency: 1 - 2 / (degrees + responses.length + 2),
    }
  }
}
