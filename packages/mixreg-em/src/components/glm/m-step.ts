import type { Family } from '@vs/core'
import { inner, range, sum } from '@vs/core/numeric'
import type { Frame } from '../../data/frame'
import type { Study } from '../../data/study'
import { ONES } from '../../data/variables'
import type { Posterior, Regression, Structure } from '../../em/component'
import { poolsOf } from '../gaussian/m-step'
import { Group } from './group'
import { isSameScale } from './laws'
import { newtonStep } from './newton'
import { boundVariances, fitShapes, fitSubjects } from './noise'
import { type FamilyOf, type Form, type GlmComponent, type Outcome, outcomesOf } from './outcome'

/** Where rows are single yes-or-no outcomes, a standardised slope has a prior of this precision, which keeps separable classes finite. */
const CLASS_PRIOR = 0.1
/** A step that moves some η further than this is followed by another, up to so many. */
const FAR = { length: 1, steps: 3 }

const priorOf = ({ parts, trials }: Study, family: Family) =>
  family.isCategorical && !trials && parts.includes('shrinkage') ? CLASS_PRIOR : 0

/** A group with no predictors. */
export function startGroup(
  frame: Frame,
  family: Family,
  outcome: Outcome,
  weights = frame.weights,
): Group {
  const { offset, intercept } = frame.study
  const { intercepts, shape } = family.start({ ...outcome.observations, weights })
  const shift = offset ? inner(offset, weights) / frame.total(weights) : 0
  const regressions = intercepts.map((level) =>
    intercept
      ? { columns: [ONES], coefficients: [level - shift] }
      : { columns: [], coefficients: [] },
  )
  return new Group(frame, family, outcome, weights, regressions, { law: family.spec, shape })
}

const precisions = new WeakMap<Study, Map<string, number>>()

/** A row's mean curvature without predictors. */
export function precisionOf(frame: Frame, family: Family, outcome: Outcome): number {
  const known = precisions.get(frame.study) ?? new Map<string, number>()
  precisions.set(frame.study, known)
  const key = JSON.stringify([outcome.responses[0], family.spec])
  const precision =
    known.get(key) ??
    frame.scoped(() => {
      const group = startGroup(frame, family, outcome)
      group.expand()
      return sum(group.derivatives.curvature) / (frame.study.size * outcome.responses.length) || 1
    })
  known.set(key, precision)
  return precision
}

/** The group as an earlier fit left it, as far as that fit's law and this one agree. */
function resumeGroup(
  frame: Frame,
  family: Family,
  outcome: Outcome,
  weights: Group['weights'],
  previous: GlmComponent,
  index: number,
  { hasIntercepts }: Form,
): Group {
  const noise = previous.noises[index]
  if (!isSameScale(noise.law, family.spec)) return startGroup(frame, family, outcome, weights)
  const isSameLaw = JSON.stringify(noise.law) === JSON.stringify(family.spec)
  const group = new Group(
    frame,
    family,
    outcome,
    weights,
    outcome.responses.map((m) => previous.regressions[m]),
    {
      law: family.spec,
      shape: isSameLaw ? noise.shape : family.start({ ...outcome.observations, weights }).shape,
      ...(hasIntercepts && noise.subjectVariance && { subjectVariance: noise.subjectVariance }),
    },
  ).infer(isSameLaw ? noise : undefined)
  if (!isSameLaw) fitShapes([group], outcome.responses[0])
  return group
}

const slopeSquares = ({ columns, coefficients }: Regression) =>
  sum(coefficients.map((slope, j) => (columns[j] === ONES ? 0 : slope * slope)))

export function fitGlmGroups(
  familyOf: FamilyOf,
  frame: Frame,
  structure: Structure<Form>,
  { memberships }: Posterior,
  previous: readonly GlmComponent[],
): GlmComponent[] {
  const { form } = structure
  const fits = outcomesOf(frame.study).map((outcome, index) =>
    frame.scoped(() => {
      const family = familyOf(form.laws[index])
      const groups = range(structure.groups).map((k) =>
        previous[k]
          ? resumeGroup(frame, family, outcome, memberships.column(k), previous[k], index, form)
          : startGroup(frame, family, outcome, memberships.column(k)),
      )
      const common = {
        structure,
        precision: precisionOf(frame, family, outcome),
        prior: priorOf(frame.study, family),
      }
      let penalty = 0
      for (let step = 0, length = Infinity; step < FAR.steps && length > FAR.length; step++) {
        const moves = outcome.responses.map((response, place) =>
          frame.scoped(() => newtonStep(frame, groups, { ...common, response, place })),
        )
        penalty = sum(moves.map((move) => move.penalty))
        length = family.isQuadratic ? 0 : Math.max(...moves.map((move) => move.length))
      }
      for (const members of poolsOf(structure)) {
        const pool = members.map((k) => groups[k])
        fitShapes(pool, outcome.responses[0])
        if (form.hasIntercepts && outcome.responses.length === 1) fitSubjects(pool)
      }
      boundVariances(groups)
      penalty +=
        (common.prior / 2) * sum(groups.flatMap(({ regressions }) => regressions.map(slopeSquares)))
      return {
        penalty,
        groups: groups.map((group) => ({ regressions: group.regressions, noise: group.finish() })),
      }
    }),
  )
  return range(structure.groups).map((k) => ({
    regressions: fits.flatMap(({ groups }) => groups[k].regressions),
    noises: fits.map(({ groups }) => groups[k].noise),
    penalty: k === 0 ? sum(fits.map(({ penalty }) => penalty)) : 0,
  }))
}
