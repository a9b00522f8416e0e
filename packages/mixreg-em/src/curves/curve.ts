import { type Column, InputError } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { type WaveletName, wavelet, waveletAt } from '@vs/design'
import { unitsOf } from '../data/units'
import { ascending } from '../numbers'

export interface Curve {
  readonly name: string
  /** The columns, in their order along the axis. */
  readonly points: readonly string[]
  readonly filter?: WaveletName
  /** The wavelets that were kept. */
  readonly indices: readonly number[]
  /** For a response: at each point, the mean of what those wavelets leave out. */
  readonly remainder?: readonly number[]
}

/** The wavelets kept: the fewest that leave out no more than this share of the variance, up to a limit. */
const KEPT = { response: { most: 16, lost: 0.02 }, predictor: { most: 64, lost: 1e-7 } }

export const namesOf = ({ points, indices }: Pick<Curve, 'points' | 'indices'>) =>
  wavelet().names({ length: points.length, indices }, points)

/** Each kept wavelet, at each point. */
export const waveletsOf = ({ points, indices, filter }: Curve) =>
  indices.map((index) => waveletAt(points.length, index, { filter }))

/** A column for each kept wavelet, from a column for each point. */
export function project(curve: Curve, columns: readonly Column[]): Column[] {
  const basis = wavelet({ filter: curve.filter })
  return namesOf(curve).map((name, term) => {
    const values = new Float64Array(columns[0].values.length)
    basis.write({ length: columns.length, indices: curve.indices }, columns, term, values)
    return { name, values }
  })
}

/** The curve with these coefficients, at each point. */
export function combineWavelets(
  wavelets: readonly Float64Array[],
  coefficients: readonly number[],
): number[] {
  return Array.from(wavelets[0], (_, point) =>
    sum(wavelets.map((each, j) => each[point] * coefficients[j])),
  )
}

export function learnCurve(
  columns: readonly Column[],
  isResponse: boolean,
  weights: Float64Array | undefined,
  filter?: WaveletName,
): Curve {
  const points = columns.map(({ name }) => name)
  const whole = {
    name: `${points[0]}..${points.at(-1)}`,
    points,
    ...(filter && { filter }),
    indices: range(points.length),
  }
  const moments = project(whole, columns).map(({ values }) => {
    const { centre, scale } = unitsOf(values, weights)
    return { centre, variance: values.some((value) => value !== values[0]) ? scale * scale : 0 }
  })
  const { most, lost } = isResponse ? KEPT.response : KEPT.predictor
  const total = sum(moments.map(({ variance }) => variance))
  const ranked = whole.indices.toSorted((a, b) => moments[b].variance - moments[a].variance)
  let count = 0
  for (let left = total; count < Math.min(most, points.length) && left > lost * total; count++)
    left -= moments[ranked[count]].variance
  if (count === 0) throw new InputError(`curves: ${whole.name} is the same in every row.`)
  const indices = ranked.slice(0, count).sort(ascending)
  if (!isResponse) return { ...whole, indices }
  const dropped = moments.map(({ centre }, index) => (indices.includes(index) ? 0 : centre))
  return { ...whole, indices, remainder: combineWavelets(waveletsOf(whole), dropped) }
}
