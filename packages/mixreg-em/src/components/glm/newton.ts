import { sum } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../../data/frame'
import { totalsBySubject } from '../../data/subjects'
import type { Component, Structure } from '../../em/component'
import { fitRegressions } from '../../em/regressions'
import type { Group } from './group'
import { etaOf } from './outcome'

/** A row keeps this share of the usual curvature, so that a level with no events is not taken for an empty one. */
const LEAST_CURVATURE = 1e-4
/** A step that ℓ does not bear out is taken again with the curvature so many times as large. */
const DAMPINGS = [1, 4, 32, 512, 1e5]
/** Under a log or logit link the curvature changes too little over such a step for it to fail. */
const SAFE_STEP = 0.5

/** One equation of an Outcome, in all the groups. */
export interface Equation {
  readonly structure: Structure
  readonly response: number
  /** Which of the Outcome's η it gives. */
  readonly place: number
  /** A row's usual curvature, which puts the weights on the scale that ridges and pivots expect. */
  readonly precision: number
  /** The precision of a prior on each standardised slope. */
  readonly prior: number
}

const partOf = (values: Float64Array, place: number, { length }: Float64Array) =>
  values.subarray(place * length, (place + 1) * length)

/** The weights of least squares: the curvature of the last `expand`, over the precision. */
export function workingWeights(
  group: Group,
  place: number,
  precision: number,
  damping = 1,
): Vector {
  const weights = group.frame.vector()
  const curvature = partOf(group.derivatives.curvature, place, weights)
  for (let row = 0; row < weights.length; row++) {
    weights[row] =
      damping * Math.max(curvature[row] / precision, LEAST_CURVATURE * group.weights[row])
  }
  return weights
}

/** Each subject's mode at each of its rows, added to `out`. */
function addModes({ frame, intercepts }: Group, sign: number, out: Float64Array): void {
  const starts = frame.study.subjects?.starts
  if (!starts || !intercepts) return
  intercepts.modes.forEach((mode, i) => {
    for (let row = starts[i]; row < starts[i + 1]; row++) out[row] += sign * mode
  })
}

/** The working response: where each row alone would take its η, less the offset. */
function workingResponse(group: Group, { place, precision }: Equation, weights: Vector): Vector {
  const target = group.frame.vector()
  const { offset } = group.frame.study
  const [eta, score] = [group.eta, group.derivatives.score].map((all) => partOf(all, place, target))
  for (let row = 0; row < target.length; row++) {
    const step = weights[row] > 0 ? score[row] / (precision * weights[row]) : 0
    target[row] = eta[row] - (offset ? offset[row] : 0) + step
  }
  addModes(group, 1, target)
  return target
}

/** Moves the subjects' modes to what is left of the working response. */
function followModes(group: Group, weights: Vector, target: Vector, eta: Float64Array): void {
  const { subjects, offset } = group.frame.study
  const absorbed = group.absorbed()
  if (!subjects || !group.intercepts || !absorbed) return
  const left = group.frame.vector()
  for (let row = 0; row < left.length; row++)
    left[row] = weights[row] * (target[row] - eta[row] + (offset ? offset[row] : 0))
  const totals = totalsBySubject(subjects, weights)
  const modes = totalsBySubject(subjects, left).map(
    (total, i) => (absorbed[i] * total) / totals[i] || 0,
  )
  group.intercepts = { ...group.intercepts, modes }
}

/** The least that ℓ must gain for the step to have raised the penalised objective, and the step's length. */
function demandOf(
  group: Group,
  { place, precision }: Equation,
  weights: Vector,
  step: Float64Array,
) {
  const score = partOf(group.derivatives.score, place, step)
  let [gain, length] = [0, 0]
  for (let row = 0; row < step.length; row++) {
    gain += step[row] * (score[row] - 0.95 * precision * weights[row] * step[row])
    length = Math.max(length, Math.abs(step[row]))
  }
  return { gain, length }
}

/**
 * One step of iterated least squares, which moves the groups. It returns the penalty of the shrunken
 * effects, and the longest move of an η.
 */
export function newtonStep(frame: Frame, groups: readonly Group[], equation: Equation) {
  const { structure, response, place, precision, prior } = equation
  const [{ family }] = groups
  const before = groups.map(({ regressions, intercepts, eta }) => {
    const copy = frame.vector()
    copy.set(partOf(eta, place, copy))
    return { regressions, intercepts, eta: copy }
  })
  const previous = before.map(
    ({ regressions }): Component => ({
      regressions: structure.support.map(() => regressions[place]),
    }),
  )

  const attempt = (damping: number) => {
    const value = sum(groups.map((group) => group.expand()))
    const weights = groups.map((group) => workingWeights(group, place, precision, damping))
    const targets = groups.map((group, k) => workingResponse(group, equation, weights[k]))
    const { regressions, penalty } = fitRegressions(frame, structure, {
      responses: [response],
      target: (k) => targets[k],
      weights,
      precision: () => precision,
      previous,
      absorbed: groups.map((group) => group.absorbed()),
      prior: prior / precision,
    })
    const demands = groups.map((group, k) =>
      frame.scoped(() => {
        const [eta, step] = [etaOf(frame, regressions[k]), frame.vector()]
        for (let row = 0; row < step.length; row++) step[row] = eta[row] - before[k].eta[row]
        addModes(group, -1, step)
        followModes(group, weights[k], targets[k], eta)
        addModes(group, 1, step)
        group.eta.set(eta, place * eta.length)
        group.regressions = before[k].regressions.with(place, regressions[k][0])
        return demandOf(group, equation, weights[k], step)
      }),
    )
    const length = Math.max(...demands.map((each) => each.length))
    const isSafe = family.isQuadratic || (family.isDiscrete && length < SAFE_STEP)
    const least = value + sum(demands.map(({ gain }) => gain)) - 1e-12 * Math.abs(value)
    return { penalty, length, holds: isSafe || sum(groups.map((group) => group.expand())) >= least }
  }

  for (let tries = 0; ; tries++) {
    const result = frame.scoped(() => attempt(DAMPINGS[tries]))
    if (result.holds || tries === DAMPINGS.length - 1) return result
    for (const [k, group] of groups.entries()) {
      group.eta.set(before[k].eta, place * before[k].eta.length)
      group.regressions = before[k].regressions
      group.intercepts = before[k].intercepts
    }
  }
}
