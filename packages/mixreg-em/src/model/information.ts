import { inner, range } from '@vs/core/numeric'
import { multiply } from '@vs/kernels'
import { ONES } from '../data/variables'
import type { WorkingResidual } from '../em/component'
import { logitInformation, writeChances } from '../em/gate'
import { addRidge, equationOf, gramOf } from '../em/normal-equations'
import { choleskyOf } from '../em/square'
import { onUnits } from '../em/subjects'
import { addScaled, zeros } from '../numbers'
import type { Fitted } from '../search/fit'
import type { Search } from '../search/size'
import { type Piece, rowLoss, subjectLoss } from './missing-information'
import type { Terms } from './terms'

/** Standard errors take time in the cube of an equation's parameters, so they stop here. */
const MOST_PARAMETERS = 1500
export const NO_STANDARD_ERRORS = {
  code: 'no-standard-errors',
  message: `There are no standard errors for equations of over ${MOST_PARAMETERS} parameters.`,
}

/** The observed information about one response's coefficients and variances, and the gate (Louis, 1982). */
function informationOf(
  search: Search,
  { fit, posterior }: Fitted,
  m: number,
  residuals: readonly WorkingResidual[],
) {
  const { frame, study } = search
  const { structure, gates, sizes } = fit
  const equation = equationOf(study, structure.support[m], structure.shared)
  let size = 0
  const take = (count: number) => range(count).map(() => size++)
  const common = equation.isShared.map((isShared) => (isShared ? size++ : -1))
  const slopes = sizes.map(() => common.map((parameter) => (parameter < 0 ? size++ : parameter)))
  const pooled = structure.isPooled && residuals[0].hasVariance ? take(1) : undefined
  const scales = residuals.map(({ hasVariance }) => pooled ?? take(Number(hasVariance === true)))
  const logits = gates.map(({ columns }, k) => take(k > 0 ? columns.length : 0))
  if (size > MOST_PARAMETERS) return undefined
  const [entries, leastPivots] = [new Float64Array(size * size), zeros(size)]
  const addBlock = (
    left: readonly number[],
    right: readonly number[],
    block: ArrayLike<number>,
    factor: number,
  ) => {
    for (const [i, a] of left.entries())
      for (const [j, b] of right.entries())
        entries[a * size + b] += factor * block[i * right.length + j]
  }

  const weights = frame.vector()
  const grams = residuals.map(({ curvature, absorbed }, k) => {
    multiply(frame.space, posterior.memberships.column(k), curvature, weights)
    return gramOf(frame, weights, frame.terms(equation.columns), absorbed)
  })
  addRidge(equation, grams, residuals[0].regression.ridge ?? 0)
  for (const [k, { precision, efficiency = 1 }] of residuals.entries()) {
    addBlock(slopes[k], slopes[k], grams[k].entries, precision * efficiency)
    addBlock(scales[k], scales[k], [sizes[k]], 3 * efficiency - 1)
    for (const [j, parameter] of slopes[k].entries())
      leastPivots[parameter] = precision * equation.leastPivots[j]
  }
  onUnits(frame, ({ frame: units }) => {
    const chances = units.matrix(sizes.length)
    writeChances(units, gates, chances)
    addBlock(
      logits.flat(),
      logits.flat(),
      logitInformation(units, gates[0].columns, chances).entries,
      1,
    )
  })

  const pieces = residuals.map(({ score, curvature, precision }, k): Piece[] => {
    const [slope, scale] = [frame.vector(), frame.vector()]
    for (let row = 0; row < slope.length; row++) {
      slope[row] = precision * score[row]
      scale[row] = (slope[row] * score[row]) / curvature[row] - 1 || 0
    }
    const all = [
      { factor: slope, columns: equation.columns, parameters: slopes[k] },
      { factor: scale, columns: [ONES], parameters: scales[k] },
      { factor: frame.ones, columns: gates[k].columns, parameters: logits[k] },
    ]
    return all.filter(({ parameters }) => parameters.length > 0)
  })
  // Not knowing the groups loses each unit's variance of its score: Σ τ_k τ_l (s_k − s_l)(s_k − s_l)′ over the pairs.
  const lossOf = study.subjects
    ? subjectLoss(frame, study.subjects, posterior)
    : rowLoss(frame, posterior)
  for (const k of range(sizes.length)) {
    for (const l of range(k)) {
      const both = [...pieces[k], ...pieces[l]]
      for (const [i, a] of both.entries()) {
        for (const [j, b] of both.entries()) {
          addBlock(
            a.parameters,
            b.parameters,
            lossOf(k, l, a, b),
            i < pieces[k].length === j < pieces[k].length ? -1 : 1,
          )
        }
      }
    }
  }
  return {
    factor: choleskyOf({ entries, size }, range(size), leastPivots),
    columns: equation.columns,
    slopes,
    logits,
  }
}

/** Sampling variances in the Frame's units of η: of the intercept, then of each of the model's terms. */
export interface Variances {
  /** By response and group. */
  readonly equations: readonly (readonly number[][])[]
  /** Of each group's log-odds against the first. */
  readonly gates: readonly number[][]
}

/** Each response is taken alone, and its ranks, loadings and shape as known. */
export function variancesOf(search: Search, present: Fitted, terms: Terms): Variances | undefined {
  const { frame, study, models } = search
  const { structure, components, gates } = present.fit
  const makers = components.map((component) =>
    models[structure.model].residuals(frame, component, frame.ones, 'none'),
  )
  const all = range(study.responses.length).map((m) =>
    frame.scoped(() => {
      const information = informationOf(
        search,
        present,
        m,
        makers.map((make) => make(m)),
      )
      if (!information) return undefined
      const variances = (columns: readonly number[], parameters: readonly number[]) => {
        const images: number[][] = []
        for (const [j, parameter] of parameters.entries()) {
          const vector = information.factor.inverseColumn(parameter)
          terms.unfold(columns[j], (place, amount) => {
            images[place] ??= zeros(vector.length)
            addScaled(amount, vector, images[place])
          })
        }
        return range(terms.names.length + 1).map((place) =>
          images[place] ? inner(images[place], images[place]) : 0,
        )
      }
      return {
        equations: information.slopes.map((own) => variances(information.columns, own)),
        gates: m === 0 ? information.logits.map((own) => variances(gates[0].columns, own)) : [],
      }
    }),
  )
  const known = all.flatMap((each) => each ?? [])
  return known.length < all.length
    ? undefined
    : { equations: known.map((each) => each.equations), gates: known[0].gates }
}
