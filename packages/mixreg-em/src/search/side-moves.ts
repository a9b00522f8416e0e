/** Edits of the regressions beside the mean's: the gate, and the logarithm of the variance. */

import { range, sum } from '@vs/core/numeric'
import { kindOf, widthOf } from '../data/variables'
import type { Proposal, WorkingResidual } from '../em/component'
import { writeChances } from '../em/gate'
import { onUnits } from '../em/subjects'
import { union } from '../numbers'
import { effortOf } from './effort'
import type { Fitted } from './fit'
import { Tests } from './gains'
import { bendOutsiders, type Outsider } from './outsiders'
import { addLinearScores, shortlist } from './screen'
import type { Search } from './size'

const OUTSIDERS = 8
/** With fewer rows for each term, a fine spline would let the variance collapse on some. */
const SPREAD_SPLINE = { terms: 3, rowsPerTerm: 100 }
/** With the memberships free to move, a gate's variable is missed less than its Wald statistic says. */
const GATE_LOSS = 0.3

/** The gains of adding to, and dropping from, some regressions that have the same variables. */
function sideGains(
  search: Search,
  members: readonly number[],
  kept: readonly number[],
  equations: readonly (() => WorkingResidual[])[],
  isShared: boolean,
  curves: readonly Outsider[] = [],
) {
  const { frame, study } = search
  const totals = new Float64Array(study.columns.length)
  for (const residualsOf of equations)
    frame.scoped(() => addLinearScores(frame, residualsOf(), totals))
  const lines = shortlist(frame, totals, members, OUTSIDERS).filter(
    (each) => kindOf(study, each) === 'linear',
  )
  const outsiders: Outsider[] = [...lines.map((each) => ({ add: [each] })), ...curves]
  const removable = members.filter((each) => !kept.includes(each))
  const gains = equations.map((residualsOf) =>
    frame.scoped(() => {
      const tests = new Tests(frame, members, isShared ? members : [], residualsOf(), true)
      const entries = outsiders.map(({ add }) => tests.enter(add, isShared))
      return [
        ...entries.map(({ own, shared = own }) => shared.statistic),
        ...removable.map((each) => -tests.leave(each)),
      ]
    }),
  )
  const edits: Outsider[] = [...outsiders, ...removable.map((each) => ({ add: [], drop: [each] }))]
  return edits.map(({ add, drop = [] }, i) => ({
    variables: union([members.filter((each) => !drop.includes(each)), add]),
    gain: sum(gains.map((each) => each[i])) / 2,
  }))
}

/** Each group against the rest, as a logistic regression whose information is the variance of τ − π. */
export function gateProposals(search: Search, present: Fitted): Proposal[] {
  const { frame, study } = search
  const { fit, posterior } = present
  if (study.subjects) {
    return onUnits(frame, (units) =>
      gateProposals(
        { ...search, frame: units.frame, study: units.frame.study },
        { ...present, posterior: units.posteriorOf(posterior) },
      ),
    )
  }
  const { structure, gates } = fit
  if (structure.groups === 1 || !study.parts.includes('gate') || study.terms.length === 0) return []
  const chances = frame.matrix(structure.groups)
  writeChances(frame, gates, chances)
  const mean = gates[0].columns.map(
    (_, j) => sum(gates.map(({ coefficients }) => coefficients[j])) / gates.length,
  )
  const residuals = range(structure.groups).map((k): WorkingResidual => {
    const [score, curvature, shares, own] = [
      frame.vector(),
      frame.vector(),
      posterior.memberships.column(k),
      chances.column(k),
    ]
    let squares = 0
    for (let row = 0; row < score.length; row++) {
      score[row] = shares[row] - own[row]
      curvature[row] = own[row] * (1 - own[row] / frame.weights[row])
      squares += score[row] ** 2 / frame.weights[row]
    }
    const coefficients = gates[k].coefficients.map(
      (each, j) => ((each - mean[j]) * gates.length) / (gates.length - 1),
    )
    const precision = Math.max(frame.total(curvature) / squares || 1, 1)
    return { score, curvature, precision, regression: { columns: gates[k].columns, coefficients } }
  })
  const excess = sum(residuals.map(({ precision }) => precision)) / residuals.length
  return sideGains(search, structure.gate, study.membership, [() => residuals], false).map(
    ({ variables, gain }) => ({
      structure: { ...structure, gate: variables },
      gain: gain * (1 - 1 / structure.groups) * (gain < 0 ? GATE_LOSS / excess : 1),
    }),
  )
}

/** For each of the noise's variances, a function that gives every group's working residual. */
function spreadEquations({ frame, study, models }: Search, { fit, posterior }: Fitted) {
  const { spreadResiduals } = models[fit.structure.model]
  if (!spreadResiduals || !study.parts.includes('spread') || study.terms.length === 0) return []
  const residualsAt = (index: number) =>
    fit.components.flatMap(
      (each, k) => spreadResiduals(frame, each, posterior.memberships.column(k), index) ?? [],
    )
  const count =
    frame.scoped(() => residualsAt(study.responses.length - 1).length) > 0
      ? study.responses.length
      : 1
  return range(count).map((index) => () => residualsAt(index))
}

export function spreadProposals(search: Search, present: Fitted): Proposal[] {
  const { frame } = search
  const { structure } = present.fit
  const equations = spreadEquations(search, present)
  if (equations.length === 0) return []
  const { screensAll } = effortOf(search, structure)
  const curves =
    equations.length > 2
      ? []
      : equations.flatMap((residualsOf) =>
          frame.scoped(() => bendOutsiders(frame, structure.spread, residualsOf(), screensAll)),
        )
  const widest = Math.max(SPREAD_SPLINE.terms, search.study.size / SPREAD_SPLINE.rowsPerTerm)
  return sideGains(
    search,
    structure.spread,
    [],
    equations,
    structure.isPooled,
    curves.filter(({ add }) => add.every((each) => widthOf(search.study, each) <= widest)),
  ).map(({ variables, gain }) => ({ structure: { ...structure, spread: variables }, gain }))
}

/** The Wald statistic of each variable of the spread, in each of its equations. */
export function spreadStatistics(
  search: Search,
  present: Fitted,
): [variable: number, statistic: number][] {
  const { spread, isPooled } = present.fit.structure
  return (spread.length > 0 ? spreadEquations(search, present) : []).flatMap((residualsOf) =>
    search.frame.scoped(() => {
      const tests = new Tests(search.frame, spread, isPooled ? spread : [], residualsOf(), true)
      return spread.map((variable): [number, number] => [variable, tests.leave(variable)])
    }),
  )
}
