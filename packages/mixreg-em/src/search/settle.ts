import { range } from '@vs/core/numeric'
import { formatNumber, listNames } from '@vs/core/text'
import { frameOf } from '../data/frame'
import type { Prepared, Rows } from '../data/prepare'
import { type Study, subsample } from '../data/study'
import { expect, groupSizes } from '../em/loop'
import { polish } from './choose'
import { assess, type Fit } from './fit'
import { distancesToNearest, outlierLimit } from './outliers'
import { spuriousGroups } from './soundness'

/** Takes back the rows with a wild predictor if the fit explains them, and names the others. */
function withoutMiscoded({ all, wild }: Prepared, fit: Fit): Rows {
  if (wild.size === 0) return all
  const distances = distancesToNearest(all.study, fit)
  const limit = outlierLimit(all.study)
  // So far out, the error in the slope adds to the noise.
  const miscoded = [...wild].filter(
    ([row, { distance }]) => !(distances[row] <= limit * (1 + distance ** 2 / all.study.size)),
  )
  if (miscoded.length === 0) return all
  const dropped = new Set(miscoded.map(([row]) => row))
  const kept = range(all.rows.length).filter((row) => !dropped.has(row))
  const cells = miscoded.map(
    ([row, { name, value }]) => `row ${all.rows[row] + 1} (${name} = ${formatNumber(value, 6)})`,
  )
  const message = `Left out, as one predictor is far from its other values and the row fits no group: ${listNames(cells)}.`
  return {
    ...all,
    study: subsample(all.study, kept),
    rows: Int32Array.from(kept, (row) => all.rows[row]),
    weights: Float64Array.from(kept, (row) => all.weights[row]),
    warnings: [...all.warnings, { code: 'wild-predictor', message }],
  }
}

/** Judged on the rows that chose the model, since one heavy row makes any group look large. */
function staysSound(study: Study, fit: Fit, chosen: Fit): boolean {
  const frame = frameOf(study)
  expect(frame, fit)
  const run = { ...fit, sizes: groupSizes(frame, fit.structure.groups) }
  return spuriousGroups(frame, fit.structure, run).length <= chosen.spurious.length
}

/** Estimates the chosen model on the rows and weights as given, where choosing it used others. */
export function settle(prepared: Prepared, chosen: Fit): { data: Rows; fit: Fit } {
  const data = withoutMiscoded(prepared, chosen)
  if (data.study === prepared.study) return { data, fit: chosen }
  const frame = frameOf(data.study)
  const fit = polish(frame, chosen)
  if (fit !== chosen && staysSound(prepared.study, fit, chosen)) return { data, fit }
  const logLikelihood = expect(frame, chosen)
  const sizes = chosen.sizes.map((size) => (size * data.study.size) / prepared.study.size)
  return {
    data,
    fit: {
      ...assess(frame, chosen.structure, { ...chosen, logLikelihood, sizes }),
      spurious: chosen.spurious,
    },
  }
}
