import { clamp, inner, range } from '@vs/core/numeric'
import { multiply, type Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { gramOf } from '../em/normal-equations'
import { addScaled, bestBy, largest } from '../numbers'
import type { Fitted } from './fit'
import type { Search } from './size'

/** Standardised residuals are cut here, so that a few wild rows do not pick the leads. */
const CLIP = 3
const LEADS_PER_SIGNAL = 16
const DIRECTIONS = 3
const POWER_ITERATIONS = 25
/** About the chance that a right model's residuals are not found quiet. */
const QUIET_LEVEL = 0.2
/** On fewer rows the tests have too little power to say so. */
const LEAST_QUIET_ROWS = 100
/** A kurtosis between a uniform law's 1.8 and a normal's 3. */
const FLAT = 2.2

/** A way of looking at the residuals: one response's, or a principal component of them all. */
export interface Signal {
  readonly responses: readonly number[]
  readonly loadings: readonly number[]
}

/** A predictor whose slope may differ between groups that a fit has not told apart. */
export interface Lead {
  readonly signal: Signal
  readonly variable: number
  /** About a z-score. */
  readonly strength: number
}

/** For one response at a time, each row's standardised residual in its own groups. */
export function standardResiduals(
  { frame, models }: Search,
  { fit, posterior }: Fitted,
): (response: number) => Vector {
  const makers = fit.components.map((component) =>
    models[fit.structure.model].residuals(frame, component, frame.ones, 'none'),
  )
  return (response) => {
    const mean = frame.vector().fill(0)
    for (const [k, make] of makers.entries()) {
      frame.scoped(() => {
        const { score, curvature, precision } = make(response)
        const shares = posterior.memberships.column(k)
        for (let row = 0; row < mean.length; row++) {
          mean[row] +=
            (shares[row] * score[row] * Math.sqrt(precision / curvature[row])) /
              frame.weights[row] || 0
        }
      })
    }
    return mean
  }
}

/** A Signal's values, with unit variance. */
export function valuesOf(
  frame: Frame,
  { responses, loadings }: Signal,
  residualOf: (response: number) => Vector,
): Vector {
  const values = frame.vector()
  frame.scoped(() => frame.columns.combine(responses.map(residualOf), loadings, values))
  const variance = gramOf(frame, frame.weights, [values]).entries[0] / frame.study.size
  frame.columns.combine([values], [1 / Math.sqrt(variance || 1)], values)
  return values
}

/** Groups that differ in many responses at once show along these, even where a noise factor has absorbed them. */
function principalSignals(frame: Frame, residuals: readonly Vector[]): Signal[] {
  const { entries, size } = gramOf(frame, frame.weights, residuals)
  const rows = range(size).map((m) => entries.slice(m * size, (m + 1) * size))
  return range(size > 1 ? Math.min(DIRECTIONS, size - 1) : 0).map(() => {
    let loadings = bestBy(rows, (row) => inner(row, row)) ?? []
    for (let step = 0; step < POWER_ITERATIONS; step++) {
      const image = rows.map((row) => inner(row, loadings))
      const norm = Math.sqrt(inner(image, image)) || 1
      loadings = image.map((value) => value / norm)
    }
    for (const row of rows) addScaled(-inner(row, loadings), loadings, row)
    return { responses: range(size), loadings }
  })
}

/**
 * Ranks predictors by their correlation with the residuals, plus that of their squares with the
 * squared residuals. The second term sees slopes of opposite signs, which cancel in the first.
 */
function leadsFor(frame: Frame, signal: Signal, values: Vector) {
  const { space, study, weights } = frame
  const [signed, squared, squares] = [frame.vector(), frame.vector(), frame.vector()]
  let [fourth, cubes, quartics] = [0, 0, 0]
  for (let row = 0; row < values.length; row++) {
    const value = clamp(values[row], -CLIP, CLIP)
    signed[row] = weights[row] * value
    squared[row] = signed[row] * value
    fourth += squared[row] * value * value
    const square = values[row] * values[row]
    cubes += weights[row] * square * values[row]
    quartics += weights[row] * (square * square - 3)
  }
  const mean = frame.total(squared) / study.size
  frame.columns.combine([squared, weights], [1, -mean], squared)
  const [signedNorm, squaredNorm] = [signed, squared].map((each) => frame.total(each, each) || 1)
  const scoreOf = (column: number) => {
    const x = frame.term(column)
    multiply(space, x, x, squares)
    const variance = Math.max(frame.total(squares, squares) / x.length - 1, 0.5)
    return (
      frame.total(x, signed) ** 2 / signedNorm +
      Math.max(frame.total(squares, squared), 0) ** 2 / (squaredNorm * variance)
    )
  }
  const scores = study.predictors.map(({ columns }) => Math.max(...columns.map(scoreOf), 0))
  const leads = largest(scores, LEADS_PER_SIGNAL).map(
    (variable): Lead => ({ signal, variable, strength: Math.sqrt(scores[variable]) }),
  )
  const surprise = Math.max(
    scores[leads[0]?.variable] ?? 0,
    cubes ** 2 / (6 * study.size),
    quartics ** 2 / (24 * study.size),
  )
  return { signal, leads, surprise, kurtosis: fourth / study.size / mean ** 2 }
}

/** Where a fit's residuals hint at further groups. */
export interface Hints {
  readonly leads: readonly Lead[]
  /** The Signal that looks most like two levels. */
  readonly flattest: Signal
  /** Whether that one may be many groups side by side. */
  readonly isFlat: boolean
  /** Whether no lead, skewness or kurtosis is beyond chance. Those are the score tests for one more group. */
  readonly isQuiet: boolean
}

export function hintsOf(search: Search, present: Fitted): Hints {
  const { frame, study } = search
  const residuals = range(study.responses.length).map(standardResiduals(search, present))
  const signals = [
    ...residuals.map((_, m) => ({ responses: [m], loadings: [1] })),
    ...principalSignals(frame, residuals),
  ]
  const all = signals.map((signal) =>
    frame.scoped(() =>
      leadsFor(
        frame,
        signal,
        valuesOf(frame, signal, (m) => residuals[m]),
      ),
    ),
  )
  // A lead for every response at once is costly to follow, so it must be as strong as any for one.
  const bar = Math.max(
    ...all.map(({ signal, leads }) =>
      signal.responses.length > 1 ? 0 : (leads[0]?.strength ?? 0),
    ),
  )
  const leads = all
    .flatMap((each) => each.leads)
    .filter(({ signal, strength }) => signal.responses.length === 1 || strength > 0.8 * bar)
    .sort((a, b) => b.strength - a.strength)
  const flattest = bestBy(all, ({ kurtosis }) => -kurtosis) ?? all[0]
  const chance = 2 * Math.log((signals.length * (study.columns.length + 2)) / QUIET_LEVEL)
  return {
    isQuiet: study.size >= LEAST_QUIET_ROWS && all.every(({ surprise }) => surprise < chance),
    leads: leads.slice(0, 4 * LEADS_PER_SIGNAL),
    flattest: flattest.signal,
    isFlat: flattest.kurtosis < FLAT,
  }
}
