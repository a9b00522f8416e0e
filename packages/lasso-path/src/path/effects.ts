import type { SparseFit } from './fit'
import type { LassoPath } from './result'

/** One response's coefficients at one step, for every term of the path. */
export function denseCoefficients(path: LassoPath, step: SparseFit, response = 0): number[] {
  const dense = new Array<number>(path.terms.length).fill(0)
  for (let i = 0; i < step.active.length; i++)
    dense[step.active[i]] = step.coefficients[response][i]
  return dense
}

/**
 * For each predictor in a fit, the deviation of its effect over that of the response. With one
 * coefficient it has that coefficient's sign; with several responses it is a root mean square.
 */
export function standardizedEffects(
  path: LassoPath,
  fit: SparseFit,
  only?: ReadonlySet<string>,
): Map<string, number> {
  const { terms, responseSpreads } = path
  const effects = new Map<string, number>()
  for (const [m, coefficients] of fit.coefficients.entries()) {
    const unit = responseSpreads[m] * Math.sqrt(responseSpreads.length)
    for (let i = 0; i < coefficients.length; i++) {
      const { predictor, spread } = terms[fit.active[i]]
      if (only && !only.has(predictor)) continue
      const effect = (coefficients[i] * spread) / unit
      const earlier = effects.get(predictor)
      effects.set(predictor, earlier === undefined ? effect : Math.hypot(earlier, effect))
    }
  }
  return effects
}

/** The predictors in the order in which they first enter, each with the λ at which it is first seen. */
export function entryOrder(path: LassoPath): { name: string; lambda: number }[] {
  const entered = new Map<string, number>()
  const isSeen = new Uint8Array(path.terms.length)
  for (const step of path.steps.toSorted((a, b) => b.lambda - a.lambda)) {
    const fresh = step.active.filter((term) => !isSeen[term])
    if (fresh.length === 0) continue
    for (const term of fresh) isSeen[term] = 1
    const names = new Set(fresh.map((term) => path.terms[term].predictor))
    const effects = [...standardizedEffects(path, step, names)].sort(
      ([, a], [, b]) => Math.abs(b) - Math.abs(a),
    )
    for (const [name] of effects) if (!entered.has(name)) entered.set(name, step.lambda)
  }
  return Array.from(entered, ([name, lambda]) => ({ name, lambda }))
}
