import type { Family, NewRows } from '@vs/core'
import { findColumn, numbersOf } from '@vs/core/columns'
import { range, sum } from '@vs/core/numeric'
import { roleColumn } from '@vs/models'
import { startsOf } from '../../data/subjects'
import type { Predictive } from '../../em/component'
import { equationsOf } from '../../model/classes'
import type { Mixture, MixtureComponent } from '../../model/mixture'
import { knownSubjects, subjectsIn } from '../../model/subjects'
import { divergenceOf, inferIntercepts, NODES, shifted } from './intercepts'
import type { FamilyOf, SavedNoise } from './outcome'

/** An unknown intercept is averaged over at these many of its deviations. */
const GRID = range(17).map((node) => (node - 8) / 2)
const HEIGHTS = GRID.map((z) => Math.exp((-z * z) / 2) / Math.sqrt(8 * Math.PI))

interface Law {
  readonly family: Family
  readonly noise: SavedNoise
  /** With the offset. */
  readonly eta: Float64Array
  readonly trials?: Float64Array
  readonly levels?: readonly string[]
}

/** Each row's mean and distribution function. A known subject has its own intercept, and a new one any. */
function marginOf(
  { family, noise, eta, trials }: Law,
  known: Float64Array | undefined,
  rowCount: number,
) {
  const { shape, subjectVariance = 0, subjectIntercepts: own } = noise
  const centres = own && known ? eta.map((each, row) => each + (own.modes[known[row]] ?? 0)) : eta
  const variances = eta.map((_, row) => own?.variances[known?.[row] ?? -1] ?? subjectVariance)
  const isBlurred = subjectVariance > 0 && !family.isQuadratic
  const [nodes, heights] = isBlurred
    ? [GRID, HEIGHTS.map((height) => height / sum(HEIGHTS))]
    : [[0], [1]]
  const etas = nodes.map((z) =>
    centres.map((centre, row) => centre + z * Math.sqrt(variances[row])),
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

/** Adds the log density of the responses that are given. A subject's rows share the cost of its intercept. */
function addLogDensity(
  { family, noise, eta, trials, levels }: Law,
  given: Float64Array,
  units: readonly (readonly number[])[],
  out: Float64Array,
): void {
  const kept = units
    .map((rows) =>
      rows.filter((row) => !Number.isNaN(given[row] + eta[row] + (trials?.[row] ?? 0))),
    )
    .filter(({ length }) => length > 0)
  const rows = kept.flat()
  const take = (values: Float64Array, from = 0) => rows.map((row) => values[from + row])
  const observations = {
    name: '',
    levels,
    y: Float64Array.from(take(given)),
    trials: trials && Float64Array.from(take(trials)),
  }
  const own = Float64Array.from(
    range(eta.length / out.length).flatMap((k) => take(eta, k * out.length)),
  )
  const { shape, subjectVariance } = noise
  const logs = new Float64Array(rows.length)
  let nodes: Float64Array[] = [own]
  if (subjectVariance) {
    const subjects = { starts: startsOf(kept.map(({ length }) => length)) }
    const room = { eta: own.slice(), score: own.slice(), curvature: own.slice() }
    const intercepts = inferIntercepts(
      subjects,
      { family, observations, eta: own, shape },
      subjectVariance,
      room,
    )
    nodes = NODES.map((node) => shifted(subjects, own, intercepts, node, own.slice()))
    for (const [i, [first]] of kept.entries())
      out[first] -= divergenceOf(intercepts, i, subjectVariance)
  }
  for (const node of nodes) {
    family.logDensity?.(observations, node, shape, logs)
    for (const [place, row] of rows.entries()) out[row] += logs[place] / nodes.length
  }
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
  const known = knownSubjects(model, table)
  const outcomes = equationsOf(model).map(({ equations, levels }) => {
    const eta = new Float64Array(equations.length * rowCount)
    for (const [k, m] of equations.entries())
      eta.set(offset ? etas[m].map((each, row) => each + offset[row]) : etas[m], k * rowCount)
    const noise = noises[equations[0]]
    const law = { family: familyOf(noise.law), noise, eta, trials, levels }
    return { equations, law, ...marginOf(law, known, rowCount) }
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
