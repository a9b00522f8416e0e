import { range, sum } from '@vs/core/numeric'
import type { MixtureModel } from '../model/mixture'
import { type Curve, combineWavelets, namesOf, waveletsOf } from './curve'
import type { Stretch } from './forecast'

/** The stretches hold this share of the squared effect. */
const COVERED = 0.8
/** The effect is averaged over this share of the axis on each side, since it passes through 0 inside a stretch. */
const BLUR = 0.01
const LEAST_SHARE = 0.03

/** β(t): an equation's slope at each point of a predictor curve. */
export function effectAlong(
  curve: Curve,
  { terms }: MixtureModel,
  slopes: readonly number[],
): number[] {
  return combineWavelets(
    waveletsOf(curve),
    namesOf(curve).map((name) => slopes[terms.indexOf(name)] ?? 0),
  )
}

const scaledToOne = (values: readonly number[]) => {
  const total = sum(values)
  return values.map((value) => value / total || 0)
}

/** Each point's share of β(t)² times its variance. Each response counts once, as does the gate; a response curve's coefficients count together. */
export function importanceAlong(
  curve: Curve,
  model: MixtureModel,
  others: readonly Curve[],
  variances: readonly number[],
): number[] {
  const { components, responses } = model
  const ofCurves = others.filter(({ remainder }) => remainder).map(namesOf)
  const sets = [
    ...ofCurves,
    ...responses.filter((name) => !ofCurves.flat().includes(name)).map((name) => [name]),
  ]
  const lists = [
    ...sets.map((names) =>
      components.flatMap(({ coefficients }) =>
        names.map((name) => coefficients[responses.indexOf(name)]),
      ),
    ),
    components.flatMap(({ logOdds }) => (logOdds ? [logOdds.slice(1)] : [])),
  ]
  const shares = lists.map((list) => {
    const effects = list.map((slopes) => effectAlong(curve, model, slopes))
    return scaledToOne(
      curve.points.map(
        (_, point) => variances[point] * sum(effects.map((each) => each[point] ** 2)),
      ),
    )
  })
  const totals = curve.points.map((_, point) => sum(shares.map((each) => each[point])))
  const reach = Math.ceil(BLUR * totals.length)
  return scaledToOne(
    totals.map((_, point) => sum(totals.slice(Math.max(point - reach, 0), point + reach + 1))),
  )
}

export function stretchesOf({ points }: Curve, importance: readonly number[]): Stretch[] {
  const sorted = importance.toSorted((a, b) => b - a)
  let covered = 0
  const level = sorted.find((share) => {
    covered += share
    return covered >= COVERED
  })
  const isIn = (point: number) => level !== undefined && importance[point] >= level
  const firsts = range(points.length).filter((point) => isIn(point) && !isIn(point - 1))
  const lasts = range(points.length).filter((point) => isIn(point) && !isIn(point + 1))
  return firsts
    .map((first, run) => ({
      from: points[first],
      to: points[lasts[run]],
      share: sum(importance.slice(first, lasts[run] + 1)),
    }))
    .sort((a, b) => b.share - a.share)
    .filter(({ share }, rank) => rank === 0 || share >= LEAST_SHARE)
}
