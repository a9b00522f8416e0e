import {
  type Column,
  createCatalog,
  createSpec,
  type DataInput,
  type Dataset,
  InputError,
  type Variable,
} from '@vs/core'
import { sum } from '@vs/core/numeric'
import { type Expansion, levelShares, type Prepared } from '@vs/design'
import { families, toFamily } from '@vs/families'
import { hazardsOf, type RegressionModel, regressionModel } from '@vs/models'
import type { SparseFit } from './fit'
import type { PathOptions } from './options'
import { meanSquares, predictorOf } from './predictor'
import { prepareForLasso } from './prepare'
import { type Problem, poseRows } from './problem'
import type { LassoPath } from './result'
import { type Term, termName } from './terms'

export type LassoModel = RegressionModel

function levelsExpansion(column: Column, terms: readonly Term[], { weights }: Dataset) {
  const all = levelShares(column, weights)
  const places = new Map(column.levels?.map((level, code) => [level, code]))
  const labels = terms.map(({ level = '' }) => level)
  const codes = labels.map((label) => places.get(label) ?? -1)
  const state = { codes, labels, shares: codes.map((code) => all[code] ?? 0) }
  const variable: Variable = { sources: [column.name], basis: createSpec('levels'), state }
  return { variable, names: labels.map((label) => `${column.name}=${label}`) }
}

/** A fit's terms, predictor by predictor, and its coefficients in that order. */
function layOut({ terms, data }: Problem, fit: SparseFit) {
  const places = new Map(fit.active.map((term, i) => [term, i]))
  const owners = [...new Set(fit.active.map((term) => terms.owners[term]))].sort((a, b) => a - b)
  const line = createSpec('linear')
  const expansions = owners.map((j): Pick<Expansion, 'variable' | 'names'> => {
    const [name, column] = [data.predictorNames[j], data.predictors[j]]
    if (column?.levels)
      return levelsExpansion(column, terms.list.slice(terms.starts[j], terms.starts[j + 1]), data)
    return (
      terms.expansions.get(j) ?? {
        variable: { sources: [name], basis: line, state: null },
        names: [name],
      }
    )
  })
  const order = owners.flatMap((j, v) =>
    expansions[v].names.map((_, k) => places.get(terms.starts[j] + k) ?? -1),
  )
  return {
    expansions,
    coefficients: fit.coefficients.map((values) => order.map((i) => values[i] ?? 0)),
  }
}

/**
 * A fit as a Model. Under least squares, `inflation` is how much more the error on new rows is
 * than that on these; by default Akaike's final prediction error.
 */
export function toModel(
  prepared: Prepared,
  problem: Problem,
  fit: SparseFit,
  inflation?: number,
): LassoModel {
  const { data, family, likelihood } = problem
  const { expansions, coefficients } = layOut(problem, fit)
  const eta = predictorOf(problem, fit)
  if (!likelihood) {
    const used = Math.min(fit.active.length + 1, 0.9 * data.rowCount)
    const factor = inflation ?? (data.rowCount + used) / (data.rowCount - used)
    const laws = meanSquares(data, eta).map((square) => ({
      family: family.spec,
      shape: [factor * square],
    }))
    return regressionModel(prepared, expansions, { intercepts: fit.intercepts, coefficients, laws })
  }
  const { levels } = likelihood.observations
  const law = { family: family.spec, shape: fit.shape ?? [], ...(levels && { classes: levels }) }
  if (family.spec.name !== 'cox')
    return regressionModel(prepared, expansions, {
      intercepts: fit.intercepts,
      coefficients,
      laws: [law],
    })
  // Risks are relative to an average row's, since those relative to x = 0 can overflow.
  const mean = sum(eta) / eta.length
  const hazards = hazardsOf(
    data,
    family,
    eta.map((each) => each - mean),
  )
  return regressionModel(prepared, expansions, {
    intercepts: [-mean],
    coefficients,
    laws: [{ ...law, hazards }],
  })
}

/**
 * One step of a path as a Model that stands alone. Give the data that the path was fitted to, and
 * its options if they hold a Basis, a plugin's Family or `intercept: false`.
 */
export function modelOf(
  path: LassoPath,
  fit: SparseFit,
  data: DataInput,
  options: PathOptions = {},
): LassoModel {
  const { prepared } = prepareForLasso(data)
  const { name, options: settings } = path.family
  const family =
    typeof options.family === 'object'
      ? toFamily(options.family)
      : createCatalog([{ families }]).family(name, settings)
  const problem = poseRows(
    prepared.data,
    { basis: options.basis, intercept: options.intercept },
    family,
  )
  const places = new Map(problem.terms.list.map((term, t) => [termName(term), t]))
  const active = fit.active.map((t) => {
    const place = places.get(termName(path.terms[t]))
    if (place !== undefined) return place
    throw new InputError(
      `The path has the term "${termName(path.terms[t])}", which this data and these options do not give.`,
    )
  })
  return toModel(prepared, problem, { ...fit, active })
}
