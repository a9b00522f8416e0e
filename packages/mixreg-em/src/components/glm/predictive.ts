import type { Family, NewRows, Table } from '@vs/core'
import { findColumn, numbersOf } from '@vs/core/columns'
import { range, sum } from '@vs/core/numeric'
import { roleColumn } from '@vs/models'
import { startsOf } from '../../data/subjects'
import type { Predictive } from '../../em/component'
import { equationsOf, responsesIn } from '../../model/classes'
import type { Mixture, MixtureComponent } from '../../model/mixture'
import { knownSubjects, subjectsIn } from '../../model/subjects'
import { divergenceOf, type Intercepts, inferIntercepts, NODES, shifted } from './intercepts'
import type { FamilyOf, SavedNoise } from './outcome'

/** An unknown intercept is averaged over at these many of its deviations. */
const GRID = range(17).map((node) => (node - 8) / 2)
const HEIGHTS = GRID.map((z) => Math.exp((-z * z) / 2) / Math.sqrt(8 * Math.PI))

type Units = readonly (readonly number[])[]

interface Law {
  readonly family: Family
  readonly noise: SavedNoise
  /** With the offset. */
  readonly eta: Float64Array
  readonly trials?: Float64Array
  readonly levels?: readonly string[]
}

/** The rows that have a response, by subject, and what they say of each subject's intercept. */
function observe({ family, noise, eta, trials, levels }: Law, given: Float64Array, units: Units) {
  const isUsable = (row: number) => !Number.isNaN(given[row] + eta[row] + (trials?.[row] ?? 0))
  const kept = units.map((rows) => rows.filter(isUsable))
  const rows = kept.flat()
  const take = (values: Float64Array, from = 0) => rows.map((row) => values[from + row])
  const observations = {
    name: '',
    levels,
    y: Float64Array.from(take(given)),
    trials: trials && Float64Array.from(take(trials)),
  }
  const own = Float64Array.from(
    range(eta.length / given.length).flatMap((k) => take(eta, k * given.length)),
  )
  const subjects = { starts: startsOf(kept.map(({ length }) => length)) }
  const room = { eta: own.slice(), score: own.slice(), curvature: own.slice() }
  const { shape, subjectVariance } = noise
  const intercepts = subjectVariance
    ? inferIntercepts(subjects, { family, observations, eta: own, shape }, subjectVariance, room)
    : undefined
  const nodes = intercepts
    ? NODES.map((node) => shifted(subjects, own, intercepts, node, own.slice()))
    : [own]
  return { rows, observations, intercepts, nodes }
}

/** Adds the log density of the responses that are given. A subject's first row bears the cost of its intercept. */
function addLogDensity(law: Law, given: Float64Array, units: Units, out: Float64Array): void {
  const { rows, observations, intercepts, nodes } = observe(law, given, units)
  const { shape, subjectVariance = 0 } = law.noise
  const logs = new Float64Array(rows.length)
  for (const node of nodes) {
    law.family.logDensity?.(observations, node, shape, logs)
    for (const [place, row] of rows.entries()) out[row] += logs[place] / nodes.length
  }
  if (intercepts)
    for (const [i, [first]] of units.entries())
      out[first] -= divergenceOf(intercepts, i, subjectVariance)
}

/** Each row's intercept: a known subject's own; or, for a row without a response, that which its subject's other rows show. */
function interceptsOf(law: Law, model: Mixture, table: Table, given?: Float64Array): Intercepts {
  const { subjectVariance = 0, subjectIntercepts: saved } = law.noise
  const [modes, variances] = [law.eta.map(() => 0), law.eta.map(() => subjectVariance)]
  if (!saved) return { modes, variances }
  const units = subjectsIn(model, table)
  const inferred = given?.some(Number.isNaN) ? observe(law, given, units).intercepts : undefined
  const known = knownSubjects(model, table)
  for (const [i, rows] of units.entries()) {
    for (const row of rows) {
      const isKnown = known && !Number.isNaN(known[row])
      const [source, place] = isKnown
        ? [saved, known[row]]
        : [Number.isNaN(given?.[row]) ? inferred : undefined, i]
      if (source) [modes[row], variances[row]] = [source.modes[place], source.variances[place]]
    }
  }
  return { modes, variances }
}

/** Each row's mean and distribution function.  */
function marginOf(
  { family, noise, eta, trials }: Law,
  { modes, variances }: Intercepts,
  rowCount: number,
) {
  const { shape, subjectVariance = 0 } = noise
  const isBlurred = subjectVariance > 0 && !family.isQuadratic
  const [nodes, heights] = isBlurred
    ? [GRID, HEIGHTS.map((height) => height / sum(HEIGHTS))]
    : [[0], [1]]
  const etas = nodes.map((z) =>
    eta.map((centre, row) => centre + modes[row] + z * Math.sqrt(variances[row])),
  )
  const all = etas.map((each) => family.mean(each, shape, rowCount))
  const means = eta.map(
    (_, at) => sum(all.map((each, node) => heights[node] * each[at])) * (trials?.[at] ?? 1),
  )
  const shapeAt = (row: number) => (family.isQuadratic ? [shape[0] + variances[row]] : shape)
  const cdf = (row: number, y: number) =>
    sum(
      etas.map(
        (each, node) =>
          heights[node] * (family.cdf?.(y, each[row], shapeAt(row), trials?.[row]) ?? Number.NaN),
      ),
    )
  return { means, cdf }
}

export function glmPredictive(
  familyOf: FamilyOf,
  { noises = [] }: MixtureComponent,
  etas: readonly Float64Array[],
  rows: NewRows,
  model: Mixture,
): Predictive {
  const { rowCount, table } = rows
  const offset =
    model.offset === undefined ? undefined : numbersOf(roleColumn(rows, 'offset', model.offset))
  const trialsColumn = model.trials === undefined ? undefined : findColumn(table, model.trials)
  const trials = trialsColumn && numbersOf(trialsColumn)
  const given = responsesIn(model, table)
  const outcomes = equationsOf(model).map(({ equations, levels }) => {
    const eta = new Float64Array(equations.length * rowCount)
    const noise = noises[equations[0]]
    const { ceiling = Infinity } = noise
    const unit = noise.law.name === 'censored' ? Math.sqrt(noise.shape[0]) : 1
    const eased = (each: number) =>
      each > ceiling ? ceiling + unit * Math.log1p((each - ceiling) / unit) : each
    for (const [k, m] of equations.entries())
      eta.set(
        etas[m].map((each, row) => eased(each) + (offset?.[row] ?? 0)),
        k * rowCount,
      )
    const law = { family: familyOf(noise.law), noise, eta, trials, levels }
    return {
      equations,
      law,
      ...marginOf(law, interceptsOf(law, model, table, given[equations[0]]), rowCount),
    }
  })
  const byEquation = outcomes.flatMap((outcome) => outcome.equations.map(() => outcome))
  const hasIntervals = outcomes.some(
    ({ law: { family } }) => family.cdf && (!family.isCategorical || trials),
  )
  return {
    means: outcomes.flatMap(({ equations, means }) =>
      equations.map((_, k) => means.subarray(k * rowCount, (k + 1) * rowCount)),
    ),
    ...(hasIntervals && { cdf: (m: number, row: number, y: number) => byEquation[m].cdf(row, y) }),
    isDiscrete: (m) => byEquation[m].law.family.isDiscrete === true,
    logDensity(responses) {
      const [out, units] = [new Float64Array(rowCount), subjectsIn(model, table)]
      for (const { law, equations } of outcomes)
        addLogDensity(law, responses[equations[0]], units, out)
      return out
    },
  }
}
