import { inner, range, sum } from '@vs/core/numeric'
import { type Block, residualMoment } from '../../em/block'
import type { NormalEquations } from '../../em/normal-equations'
import type { Coefficients } from '../../em/regressions'
import type { Square } from '../../em/square'
import { addScaled, carriedOver, zeros } from '../../numbers'
import { precisionOf } from './covariance'
import type { GaussianComponent } from './form'

const MOST_STEPS = 10
/** Conjugate gradients stop when about this much log-likelihood is left to gain. */
const NEGLIGIBLE_GAIN = 1e-9
/** They also stop after this reduction, since the next M-step carries on. */
const REDUCTION = 1e-3

const innerOfAll = (a: Coefficients, b: Coefficients) =>
  sum(a.map((own, k) => sum(own.map((row, m) => inner(row, b[k][m])))))

function addAll(scale: number, x: Coefficients, y: Coefficients): void {
  for (let k = 0; k < x.length; k++)
    for (let m = 0; m < x[k].length; m++) addScaled(scale, x[k][m], y[k][m])
}

/** The left side of one group's normal equations, X′WX B Σ⁻¹, on the support only. */
function normalProduct(
  { entries, size }: Square,
  { equations, columns }: Block,
  noise: GaussianComponent,
  coefficients: number[][],
): number[][] {
  const result = equations.map(({ positions }, m) =>
    positions.map((i) => {
      let value = 0
      for (let j = 0; j < positions.length; j++)
        value += entries[i * size + positions[j]] * coefficients[m][j]
      return value / noise.variances[m]
    }),
  )
  for (const direction of precisionOf(noise).directions) {
    const [mixed, image] = [zeros(columns.length), zeros(columns.length)]
    for (let m = 0; m < equations.length; m++) {
      const { positions } = equations[m]
      for (let j = 0; j < positions.length; j++)
        mixed[positions[j]] += direction[m] * coefficients[m][j]
    }
    for (let i = 0; i < columns.length; i++) {
      for (let j = 0; j < columns.length; j++) image[i] += entries[i * size + j] * mixed[j]
    }
    for (let m = 0; m < equations.length; m++) {
      const { positions } = equations[m]
      for (let j = 0; j < positions.length; j++) result[m][j] -= direction[m] * image[positions[j]]
    }
  }
  return result
}

/**
 * Generalised least squares under each group's previous Σ, by conjugate gradients, with the
 * responses' separate normal equations as the preconditioner.
 */
export function generalisedFit(
  block: Block,
  grams: readonly Square[],
  systems: readonly NormalEquations[],
  previous: readonly GaussianComponent[],
): Coefficients {
  const { equations, columns } = block
  const coefficients = grams.map((_, k) =>
    equations.map((equation, m) => {
      const [own, first] = [k, 0].map((group) =>
        carriedOver(equation.columns, previous[group].regressions[m]),
      )
      const { factor, parameters } = systems[m]
      return own.map((value, j) =>
        factor.isSkipped(parameters[k][j]) ? 0 : equation.isShared[j] ? first[j] : value,
      )
    }),
  )
  const gradient = grams.map((gram, k) => {
    const whitened = range(columns.length).map((i) =>
      precisionOf(previous[k]).times(
        equations.map((equation, m) => residualMoment(gram, i, equation, coefficients[k][m])),
      ),
    )
    return equations.map(({ positions }, m) => positions.map((i) => whitened[i][m]))
  })
  function precondition(): Coefficients {
    const solved = systems.map((system, m) =>
      system.solve(
        gradient.map((own, k) => own[m].map((value) => value * previous[k].variances[m])),
      ),
    )
    return grams.map((_, k) => solved.map((each) => each[k]))
  }

  let direction = precondition()
  let size = innerOfAll(gradient, direction)
  const goal = Math.max(NEGLIGIBLE_GAIN, REDUCTION * size)
  for (let step = 0; step < MOST_STEPS && size > goal; step++) {
    const image = grams.map((gram, k) => normalProduct(gram, block, previous[k], direction[k]))
    const length = size / innerOfAll(direction, image)
    if (!(length > 0 && length < Infinity)) break
    addAll(length, direction, coefficients)
    addAll(-length, image, gradient)
    const next = precondition()
    const nextSize = innerOfAll(gradient, next)
    addAll(nextSize / size, direction, next)
    direction = next
    size = nextSize
  }
  return coefficients
}
