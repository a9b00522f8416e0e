import { inner, range, sum } from '@vs/core/numeric'
import type { Frame } from '../../data/frame'
import { scatterOf } from '../../em/block'
import type { Posterior, Regression, Structure } from '../../em/component'
import { fitRegressions, type LeastSquares } from '../../em/regressions'
import { addScaled, zeros } from '../../numbers'
import { withinBound } from './bounds'
import { generalisedFit } from './correlated'
import { boundedVariance, covarianceOf, fitCovariance, precisionOf } from './covariance'
import { type Form, type GaussianComponent, isCoupled, isEven, partsOf, type Shape } from './form'
import { reducedRankFit } from './reduced-rank'
import { jacobianOf, scaledResponse } from './scale'
import { improveShape, inheritShape, weighRows } from './shapes'

/** A component while its parts are being fitted. */
interface Draft {
  readonly regressions: Regression[]
  readonly shapes: Shape[]
  readonly scales: Form['scales']
  variances: number[]
  loadings: GaussianComponent['loadings']
  rankGains?: number[]
  penalty: number
}

/** The groups that share their noise. */
export const poolsOf = ({ groups, isPooled }: Structure) =>
  isPooled ? [range(groups)] : range(groups).map((k) => [k])

/** Solves for responses that a rank, correlated noise or a bound ties together, and keeps each group's scatter. */
function coupling(
  frame: Frame,
  structure: Structure<Form>,
  previous: readonly GaussianComponent[],
  drafts: Draft[],
  scatters: number[][][],
): LeastSquares['couple'] {
  const { study } = frame
  const { ranks, form, isPooled } = structure
  return (block, grams, systems, separate) => {
    let coefficients = separate
    // With the same predictors and one Σ, generalised least squares is least squares.
    const isOrdinary = block.isAlike && (isPooled || !block.equations[0].isShared.includes(true))
    if (ranks) {
      const fits = grams.map((gram, k) => reducedRankFit(study, block, gram, ranks[k], previous[k]))
      for (const [k, { rankGains }] of fits.entries()) drafts[k].rankGains = rankGains
      coefficients = fits.map((fit) => fit.coefficients)
    } else if (form.factors === 0) {
      coefficients = separate.map((own, k) =>
        own.map((free, m) => withinBound(study, grams[k], block.equations[m], free)),
      )
    } else if (previous[0]?.loadings.length && !isOrdinary) {
      coefficients = generalisedFit(block, grams, systems, previous)
    }
    if (form.factors > 0)
      scatters.push(...grams.map((gram, k) => scatterOf(gram, block.equations, coefficients[k])))
    return coefficients
  }
}

function fitPart(
  frame: Frame,
  structure: Structure<Form>,
  responses: number[],
  { memberships, sizes }: Posterior,
  previous: readonly GaussianComponent[],
  drafts: Draft[],
): void {
  const { study } = frame
  const { form } = structure
  const pools = poolsOf(structure)
  const rowsOf = (pool: readonly number[]) => {
    if (previous.length === 0 || isEven(study, structure)) {
      const shape = inheritShape(frame, structure, responses)
      return pool.map((k) => ({ shape, weights: memberships.column(k), total: sizes[k] }))
    }
    const given = pool.map((k) => ({ component: previous[k], weights: memberships.column(k) }))
    const { shape, members } = improveShape(frame, structure, responses, given)
    return members.map((member) => weighRows(frame, member, shape))
  }
  const rows = structure.isPooled ? rowsOf(pools[0]) : pools.map((pool) => rowsOf(pool)[0])
  const noises = structure.isPooled ? previous.map(() => previous[0]) : previous
  const scatters: number[][][] = []
  const isTied = isCoupled(structure) || study.coefficientBound !== undefined
  const { regressions, squares, penalty } = fitRegressions(frame, structure, {
    responses,
    target: (_, m) => scaledResponse(frame, m, form.scales[m]),
    weights: rows.map(({ weights }) => weights),
    precision: (k, m) =>
      noises[k]
        ? 1 / (form.factors > 0 ? noises[k].variances[m] : covarianceOf(noises[k], m, m))
        : 1,
    previous,
    couple: isTied ? coupling(frame, structure, noises, drafts, scatters) : undefined,
    noises:
      form.factors > 0 && noises[0]
        ? {
            energy: (k, row) => inner(row, precisionOf(noises[k]).times(row)),
            marginalPrecision: (k, m) => 1 / covarianceOf(noises[k], m, m),
          }
        : undefined,
  })
  drafts[0].penalty += penalty
  for (const pool of pools) {
    // The faster divisor would count a prior's part of the squares wrongly.
    const total = sum(pool.map((k) => (regressions[k][0].shrunken ? sizes[k] : rows[k].total)))
    const variances = zeros(responses.length)
    for (const k of pool) addScaled(1 / total, squares[k], variances)
    const scatter = scatters[0]?.map((_, m) => {
      const row = zeros(responses.length)
      for (const k of pool) addScaled(1 / total, scatters[k][m], row)
      row[m] = variances[m]
      return row
    })
    const covariance = scatter
      ? fitCovariance(scatter, form.factors, noises[pool[0]], study.responses)
      : {
          variances: variances.map((each, i) =>
            boundedVariance(each, study.responses[responses[i]]),
          ),
          loadings: [],
        }
    for (const k of pool) {
      drafts[k].regressions.push(...regressions[k])
      drafts[k].variances.push(...covariance.variances)
      drafts[k].loadings = covariance.loadings
      drafts[k].shapes.push(rows[k].shape)
    }
  }
}

/**
 * A rounded value stands for an interval, whose probability is at least its width times the
 * exponential of the mean log density over it. Without this charge, a comb of narrow groups on the
 * grid would win on any long table.
 */
function roundingCharge(frame: Frame, component: GaussianComponent): number {
  const { shapes, scales } = component
  return sum(
    frame.study.responses.map(({ step }, m) => {
      if (step === 0) return 0
      // Ties may sit at the mode, with half of their interval on its steep side.
      const { skew = 1 } = shapes[shapes.length > 1 ? m : 0]
      const precision = (skew ** 2 + skew ** -2) / 2 / covarianceOf(component, m, m)
      return (step ** 2 * jacobianOf(frame, m, scales[m]).meanSquare * precision) / 24
    }),
  )
}

export function fitGaussian(
  frame: Frame,
  structure: Structure<Form>,
  posterior: Posterior,
  previous: readonly GaussianComponent[],
): GaussianComponent[] {
  const { scales } = structure.form
  const drafts = posterior.sizes.map(
    (): Draft => ({ regressions: [], shapes: [], scales, variances: [], loadings: [], penalty: 0 }),
  )
  for (const responses of partsOf(frame.study, structure)) {
    frame.scoped(() => fitPart(frame, structure, responses, posterior, previous, drafts))
  }
  for (const [k, draft] of drafts.entries())
    draft.penalty += posterior.sizes[k] * roundingCharge(frame, draft)
  return drafts
}
