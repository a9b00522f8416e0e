import type { PlotView } from '@vs/core'
import { marginalVariances } from '../em/covariance'
import { fitted, groupName, histogramsOf, type Picture, residual } from './picture'

export function certaintyPlot(shares: readonly Float64Array[], labels: Int32Array): PlotView {
  return {
    kind: 'plot',
    section: 'Checks',
    title: 'Membership certainty',
    caption: 'Rows near 1 clearly belong to their group.',
    x: { label: 'probability of the likeliest group' },
    y: { label: 'rows' },
    histograms: histogramsOf(labels, shares.length, (row) => shares[labels[row]][row], [0, 1]),
  }
}

export function residualPlot(picture: Picture, m: number): PlotView {
  const { name, centre, scale } = picture.frame.study.responses[m]
  const points = picture.members.map((rows, k) => {
    const spread = Math.sqrt(marginalVariances(picture.fit.components[k])[m])
    return {
      name: groupName(k),
      x: rows.map((row) => centre + scale * fitted(picture, k, m, row)),
      y: rows.map((row) => residual(picture, k, m, row) / spread),
    }
  })
  return {
    kind: 'plot',
    section: 'Checks',
    title: `Residuals of ${name}`,
    caption: 'A bend or a funnel here means that straight lines with even noise are not enough.',
    x: { label: `fitted ${name}` },
    y: { label: 'standardised residual' },
    points,
    rules: [{ axis: 'y', value: 0 }],
  }
}
