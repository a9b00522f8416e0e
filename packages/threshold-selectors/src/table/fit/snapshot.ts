import type { Fit } from './fit'
import type { Terms } from './terms'

/** A copy of a settled Fit's numbers, outside its Workspace. */
interface Snapshot extends Pick<Fit, 'responses' | 'coefficients' | 'noises'> {
  readonly key: string
  readonly vectors: readonly Float64Array[]
}

const latest = new WeakMap<Terms, Snapshot>()

/** Settles a new fit. The search often asks for the same fit again, so the latest one is kept. */
export function settleOrRecall(fit: Fit): void {
  const key = fit.regressors.map(({ term }) => term.id).join()
  const vectors = [...fit.residuals, ...fit.scores, ...fit.etas].filter((each) => !!each)
  const last = latest.get(fit.terms)
  if (last?.key === key && last.responses === fit.responses) {
    for (const [k, vector] of vectors.entries()) vector.set(last.vectors[k])
    for (const [r, each] of fit.coefficients.entries()) Object.assign(each, last.coefficients[r])
    fit.noises.push(...last.noises)
    return
  }
  fit.settle()
  latest.set(fit.terms, {
    key,
    responses: fit.responses,
    vectors: vectors.map((vector) => vector.slice()),
    coefficients: fit.coefficients.map((each) => [...each]),
    noises: [...fit.noises],
  })
}
