import { meanOf, varianceOf } from '@vs/core/numeric'
import { gaussian } from '@vs/families'
import { validateRidges } from './ensemble'
import type { Features } from './features'
import { Folds } from './folds'
import { type Shapes, selectedGroups } from './groups'
import { reduce } from './ridge'
import type { Target } from './targets'

/** In standard errors of the paired difference between two fits' squared errors. */
const CLEARLY = 2

function squaredErrors({ family, observations }: Target, heldOut: Float64Array): Float64Array {
  const { y, weights } = observations
  const means = family.mean(heldOut, family.start(observations).shape, y.length)
  return y.map((value, row) => (weights?.[row] ?? 1) * (value - means[row]) ** 2)
}

/**
 * An amount with some zeros looks just like counts, whose logarithmic link may not suit it. So a
 * response that was taken for counts becomes Gaussian if that predicts held-out rows clearly better.
 */
export function chooseLinks(features: Features, targets: readonly Target[], shapes: Shapes) {
  const counts = targets.filter(({ bounds }) => bounds)
  if (counts.length === 0) return targets
  const amounts = counts.map((target) => ({ ...target, family: gaussian() }))
  const rivals = [...counts, ...amounts]
  const blocks = selectedGroups(features, shapes).map((group) => reduce(group, Infinity))
  const errors = validateRidges(new Folds(features.data, rivals), blocks).map(({ heldOut }, m) =>
    squaredErrors(rivals[m], heldOut),
  )
  return targets.map((target) => {
    const m = counts.indexOf(target)
    if (m < 0) return target
    const gains = errors[m].map((error, row) => error - errors[counts.length + m][row])
    const isClear = meanOf(gains) > CLEARLY * Math.sqrt(varianceOf(gains) / gains.length)
    return isClear ? amounts[m] : target
  })
}
