import { inner, range, sum } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import { addScaled, zeros } from '../numbers'
import {
  blockOf,
  carriedOver,
  crossMoments,
  decompose,
  type Equation,
  gramOf,
  residualMoments,
  scatterOf,
} from './block'
import type { Component, ComponentModel, Structure } from './component'
import { fitCovariance, type Precision, precisionOf } from './covariance'
import type { Square } from './square'

const MOST_STEPS = 10
/** Conjugate gradients stop when about this much log-likelihood is left to gain. */
const NEGLIGIBLE_GAIN = 1e-9
/** They also stop after this reduction, since the next M-step carries on. */
const REDUCTION = 1e-3

type Coefficients = number[][]

const innerOfAll = (a: Coefficients, b: Coefficients) => sum(a.map((row, m) => inner(row, b[m])))

/** The left side of the normal equations, X′WX B Σ⁻¹, on the support only. */
function normalProduct(
  { entries, size }: Square,
  equations: readonly Equation[],
  { variances }: Component,
  { directions }: Precision,
  coefficients: Coefficients,
): Coefficients {
  const terms = size - equations.length
  const result = equations.map(({ positions }, m) =>
    positions.map((i) => {
      let value = 0
      for (let j = 0; j < positions.length; j++) {
        value += entries[i * size + positions[j]] * coefficients[m][j]
      }
      return value / variances[m]
    }),
  )
  for (const direction of directions) {
    const mixed = zeros(terms)
    for (let m = 0; m < equations.length; m++) {
      const { positions } = equations[m]
      for (let j = 0; j < positions.length; j++) {
        mixed[positions[j]] += direction[m] * coefficients[m][j]
      }
    }
    const image = zeros(terms)
    for (let i = 0; i < terms; i++) {
      for (let j = 0; j < terms; j++) image[i] += entries[i * size + j] * mixed[j]
    }
    for (let m = 0; m < equations.length; m++) {
      const { positions } = equations[m]
      for (let j = 0; j < positions.length; j++) result[m][j] -= direction[m] * image[positions[j]]
    }
  }
  return result
}

/** Generalised least squares under the previous Σ, by preconditioned conjugate gradients. */
function generalisedFit(gram: Square, equations: readonly Equation[], previous: Component) {
  const precision = precisionOf(previous)
  const decompositions = equations.map((equation) => decompose(gram, equation))
  const coefficients = equations.map((equation, m) =>
    carriedOver(equation.columns, previous.regressions[m]).map((value, j) =>
      decompositions[m].isSkipped(j) ? 0 : value,
    ),
  )
  const moments = equations.map((equation, m) => residualMoments(gram, equation, coefficients[m]))
  const whitened = range(gram.size - equations.length).map((i) =>
    precision.times(moments.map((row) => row[i])),
  )
  const gradient = equations.map(({ positions }, m) => positions.map((i) => whitened[i][m]))
  const precondition = () =>
    gradient.map((row, m) =>
      decompositions[m].solve(row.map((value) => value * previous.variances[m])),
    )

  let direction = precondition()
  let size = innerOfAll(gradient, direction)
  const goal = Math.max(NEGLIGIBLE_GAIN, REDUCTION * size)
  for (let step = 0; step < MOST_STEPS && size > goal; step++) {
    const image = normalProduct(gram, equations, previous, precision, direction)
    const length = size / innerOfAll(direction, image)
    if (!(length > 0 && length < Infinity)) break
    for (let m = 0; m < equations.length; m++) {
      addScaled(length, direction[m], coefficients[m])
      addScaled(-length, image[m], gradient[m])
    }
    const next = precondition()
    const nextSize = innerOfAll(gradient, next)
    for (let m = 0; m < equations.length; m++) addScaled(nextSize / size, direction[m], next[m])
    direction = next
    size = nextSize
  }
  return coefficients
}

/** Each response on its own predictors, with noise that shares a few factors. */
export function correlatedModel(frame: Frame, structure: Structure): ComponentModel {
  const { responses } = frame.study
  const block = blockOf(frame, structure, range(responses.length))
  const { equations } = block
  // With the same predictors in every equation, generalised least squares is least squares.
  const isShared = new Set(structure.support.map(String)).size === 1
  return {
    fit(weights, previous) {
      const gram = gramOf(frame, block, weights)
      const coefficients =
        previous?.loadings.length && !isShared
          ? generalisedFit(gram, equations, previous)
          : equations.map((equation) =>
              decompose(gram, equation).solve(crossMoments(gram, equation)),
            )
      const regressions = equations.map(({ columns }, m) => ({
        columns,
        coefficients: coefficients[m],
      }))
      const scatter = scatterOf(gram, equations, regressions)
      const covariance = fitCovariance(scatter, structure.noise.factors, previous, responses)
      return { regressions, ...covariance, degrees: [] }
    },
  }
}
