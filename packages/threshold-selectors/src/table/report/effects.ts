import type { Column } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Feature } from '../model/features'
import type { Points, Posterior } from '../model/posterior'
import type { Response } from '../problem/responses'
import { gridOf } from './grid'
import type { Effect, JointEffect } from './result'

const POINTS_OF_CURVE = 43
const POINTS_OF_MAP = 14
/** A band holds the curve with probability 0.95. */
const BAND = 1.96
/** Cosines past so many are fine detail, which is drawn only if it makes this share of the response's variance. */
const SMOOTH_DEPTH = 5
const NOTABLE_DETAIL = 0.04

const at = (column: Column, values: Float64Array): Column => ({
  ...column,
  values,
  imputed: undefined,
})

const isDetail = ({ basis, term }: Feature) => basis.spec.name === 'cosines' && term >= SMOOTH_DEPTH

/** Slight wiggles mostly mark batches of rows. They help to predict, and hide the curve's shape. */
function smoothed(posterior: Posterior, points: Points, response: Response): Points {
  const detail = points.map(({ feature }) => feature).filter(isDetail)
  const isNotable = posterior.energyOf(detail, response) > NOTABLE_DETAIL
  return isNotable ? points : points.filter(({ feature }) => !isDetail(feature))
}

export function effectOf(
  posterior: Posterior,
  column: Column,
  responses: readonly Response[],
): Effect {
  const grid = gridOf(column, POINTS_OF_CURVE)
  const { length } = grid.values
  const all = posterior.pointsAt([at(column, grid.values)])
  const curves = responses.map((response) => {
    const points = smoothed(posterior, all, response)
    const errors = posterior.errorsAt(points, length, response)
    return [0, -BAND, BAND].map((deviations) =>
      posterior.meansAt(
        points,
        length,
        response,
        errors.map((error) => deviations * error),
      ),
    )
  })
  const [fitted, lower, upper] = range(3).map((k) => curves.map((each) => each[k]))
  return { at: grid.at, fitted, lower, upper, rug: grid.rug }
}

/** Two columns that the fit joins, and the response that their interaction moves most. */
interface Pair {
  readonly columns: readonly Column[]
  readonly response: Response
}

/** Strongest first. */
export function pairsOf(
  posterior: Posterior,
  predictors: readonly Column[],
  responses: readonly Response[],
): Pair[] {
  const byPair = new Map<string, Feature[]>()
  for (const feature of posterior.features) {
    const { sources } = feature.expansion.variable
    const key = JSON.stringify(sources)
    if (sources.length === 2 && !byPair.get(key)?.push(feature)) byPair.set(key, [feature])
  }
  const pairs = [...byPair.values()].map((features) => {
    const energies = responses.map((response) => posterior.energyOf(features, response))
    const energy = Math.max(...energies)
    const columns = predictors.filter(({ name }) =>
      features[0].expansion.variable.sources.includes(name),
    )
    return { columns, response: responses[energies.indexOf(energy)], energy }
  })
  return pairs.sort((a, b) => b.energy - a.energy)
}

export function mapOf(
  posterior: Posterior,
  { columns: [first, second], response }: Pair,
): JointEffect {
  const [down, across] = [first, second].map((column) => gridOf(column, POINTS_OF_MAP))
  const [height, width] = [down.values.length, across.values.length]
  const counts = new Float64Array(height * width)
  for (let row = 0; row < first.values.length; row++) {
    const [i, j] = [down.nearest(first.values[row]), across.nearest(second.values[row])]
    if (i >= 0 && j >= 0) counts[i * width + j]++
  }
  const points = posterior.pointsAt([
    at(
      first,
      counts.map((_, cell) => down.values[Math.floor(cell / width)]),
    ),
    at(
      second,
      counts.map((_, cell) => across.values[cell % width]),
    ),
  ])
  const means = posterior.meansAt(smoothed(posterior, points, response), counts.length, response)
  const fitted = range(height).map((i) =>
    range(width).map((j) => (counts[i * width + j] > 0 ? means[i * width + j] : null)),
  )
  return {
    names: [first.name, second.name],
    response: response.name,
    at: [down.at, across.at],
    fitted,
  }
}
