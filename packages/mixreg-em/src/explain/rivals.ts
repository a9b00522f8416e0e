import { createRandom } from '@vs/core'
import { inner, range, sum } from '@vs/core/numeric'
import { Frame } from '../data/frame'
import { type Study, subsample, type Term, type Variable } from '../data/study'
import { GAUSSIAN, type Structure } from '../em/component'
import { writeResiduals } from '../em/density'
import { expect } from '../em/loop'
import { addScaled, ascending, largest, union, zeros } from '../numbers'
import { climb } from '../search/climb'
import {
  byMerit,
  type Fit,
  fitFromMemberships,
  fitOneGroup,
  isSound,
  NO_PARAMETERS,
} from '../search/fit'
import { dimensionOf, widthOf } from '../search/structure'

const MOST_ROWS = 4000
/** So many of the strongest predictors may bend or interact. */
const MOST_CURVED = 5
const KNOTS = [0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9]
const EFFORT = { refits: 30, iterations: 10 }
/** Keeps the logarithm of a residual that is nearly zero from being an outlier. */
const SOFTENING = 0.02

export type Rival = 'curve' | 'spread' | 'both' | 'skew'

function standardised(values: Float64Array): Term[] {
  const centre = sum(values) / values.length
  const scale = Math.sqrt(inner(values, values) / values.length - centre ** 2)
  return scale > 1e-6 ? [{ values, centre, scale }] : []
}

/** Powers, hinges and products of some standardised columns. */
function curvedTerms(columns: readonly Float64Array[]): Term[] {
  const shapes = columns.flatMap((x, index) => {
    const sorted = x.toSorted()
    const knots = new Set(KNOTS.map((share) => sorted[Math.floor(share * x.length)]))
    return [
      ...[2, 3, 4].map((power) => x.map((value) => value ** power)),
      ...[...knots].map((knot) => x.map((value) => Math.abs(value - knot))),
      ...columns.slice(0, index).map((other) => x.map((value, row) => value * other[row])),
    ]
  })
  return shapes.flatMap(standardised)
}

/** The fit's variables and their curves, as the only predictors, for one group. */
function curvedStudy(frame: Frame, fit: Fit, kept: readonly number[]): Study {
  const { study } = frame
  const sizes = new Float64Array(study.terms.length + 1)
  for (const { regressions } of fit.components) {
    for (const { columns, coefficients } of regressions) {
      for (const [j, column] of columns.entries()) sizes[column] += coefficients[j] ** 2
    }
  }
  const own = kept.map((variable) => study.variables[variable])
  const strengths = own.map(({ levels, columns }) => (levels ? 0 : sizes[columns[0]] + 1e-9))
  const bending = largest(strengths, MOST_CURVED).map((index) =>
    frame.matrix.column(own[index].columns[0]),
  )
  const groupsOfTerms = [
    ...own.map(({ columns }) => columns.map((column) => study.terms[column - 1])),
    ...curvedTerms(bending).map((term) => [term]),
  ]
  let column = 0
  const variables = groupsOfTerms.map(
    (terms): Variable => ({ name: '', columns: terms.map(() => ++column) }),
  )
  const free = { forced: [], membership: [], coefficientBound: undefined }
  return {
    ...study,
    ...free,
    terms: groupsOfTerms.flat(),
    variables,
    intercept: true,
    mostGroups: 1,
  }
}

function bestRegression(frame: Frame, start: Structure): Fit {
  const first = fitOneGroup(frame, start)
  return [first, ...climb(frame, first, start, EFFORT)].sort(byMerit)[0]
}

/** The log-likelihood of residuals whose log variance is a regression of its own, and its size. */
function withVaryingSpread(frame: Frame, mean: Fit): { logLikelihood: number; dimension: number } {
  const { study } = frame
  writeResiduals(frame, mean.components[0])
  const squares = study.responses.map((_, m) => frame.residuals(m).map((value) => value * value))
  const responses = study.responses.map((response, m) => {
    const softening = (SOFTENING * sum(squares[m])) / squares[m].length + response.leastVariance
    const values = squares[m].map((value) => Math.log(value + softening))
    return {
      ...response,
      values,
      centre: 0,
      scale: 1,
      leastVariance: 1e-9,
      mostVariance: Infinity,
      step: 0,
    }
  })
  const logs = new Frame({ ...study, responses })
  const fit = bestRegression(logs, { groups: 1, support: squares.map(() => []), noise: GAUSSIAN })
  const logLikelihoods = fit.components[0].regressions.map((regression, m) => {
    logs.columns.combine(regression, logs.distances)
    const ratios = squares[m].map((value, row) => value / Math.exp(logs.distances[row]))
    const factor = inner(study.weights, ratios) / study.size
    return (
      -(study.size * (1 + Math.log(2 * Math.PI * factor)) + inner(study.weights, logs.distances)) /
      2
    )
  })
  const meanDimension = dimensionOf(study, { ...mean.structure, noise: GAUSSIAN })
  return {
    logLikelihood: sum(logLikelihoods),
    dimension: meanDimension + sum(fit.structure.support.map(({ length }) => length)),
  }
}

/** The groups again, around one set of slopes: a mixture's way of drawing skewed noise. */
function withSharedSlopes(frame: Frame, { components, sizes, structure }: Fit) {
  const { study } = frame
  const responses = study.responses.map((response, m) => {
    const precisions = components.map(({ variances }, k) => sizes[k] / variances[m])
    const { columns } = components[0].regressions[m]
    const coefficients = zeros(columns.length)
    for (const [k, { regressions }] of components.entries()) {
      addScaled(precisions[k] / sum(precisions), regressions[m].coefficients, coefficients)
    }
    frame.columns.combine({ columns, coefficients }, frame.distances, frame.responseColumn(m))
    return { ...response, values: frame.distances.slice(), centre: 0, scale: 1 }
  })
  const bare = { terms: [], variables: [], forced: [], membership: [] }
  const noise = new Frame({ ...study, ...bare, responses, intercept: true })
  noise.memberships.values.set(frame.memberships.values)
  const levels = {
    groups: structure.groups,
    support: responses.map(() => []),
    noise: structure.noise,
  }
  const fit = fitFromMemberships(noise, levels, NO_PARAMETERS, {
    iterations: EFFORT.refits,
    tolerance: 0.1,
  })
  const slopes = sum(structure.support.map((variables) => widthOf(study, variables)))
  return {
    logLikelihood: fit && isSound(fit) ? fit.logLikelihood : -Infinity,
    dimension: dimensionOf(noise.study, levels) + slopes,
  }
}

/** What one regression needs in order to match a mixture's BIC, if anything will do. */
export function rivalsOf(whole: Frame, fit: Fit): Rival | undefined {
  if (fit.structure.groups === 1) return undefined
  const rows = whole.study.weights.length
  const sample = () => createRandom(0, 'rivals').sample(rows, MOST_ROWS).sort(ascending)
  const frame = rows > MOST_ROWS ? new Frame(subsample(whole.study, sample())) : whole
  const { study } = frame
  const { support, noise } = fit.structure
  const isNarrow = study.variables.length <= MOST_CURVED
  const kept = isNarrow ? range(study.variables.length) : union([...support, study.membership])
  const curved = new Frame(curvedStudy(frame, fit, kept))
  const linear = support.map((variables) => variables.map((variable) => kept.indexOf(variable)))
  const curve = bestRegression(curved, { groups: 1, support: linear, noise })
  const spread = withVaryingSpread(curved, curve)

  const bic = (logLikelihood: number, dimension: number) =>
    (dimension / 2) * Math.log(study.size) - logLikelihood
  const mixture = bic(expect(frame, fit), dimensionOf(study, fit.structure))
  const isBent = curve.structure.support.flat().some((variable) => variable >= kept.length)
  const varies =
    spread.dimension > dimensionOf(curved.study, { ...curve.structure, noise: GAUSSIAN })
  if (isBent && bic(curve.logLikelihood, dimensionOf(curved.study, curve.structure)) <= mixture)
    return 'curve'
  if (varies && bic(spread.logLikelihood, spread.dimension) <= mixture)
    return isBent ? 'both' : 'spread'
  const skew = withSharedSlopes(frame, fit)
  return bic(skew.logLikelihood, skew.dimension) <= mixture ? 'skew' : undefined
}
