import { readFileSync } from 'node:fs'
import { cox } from '@vs/families'
import { lassoPath } from '@vs/lasso-path'
import { describe, expect, test } from 'vitest'
import { closeTo, denseFit, deviation, named, sum, toSparse } from './helpers'

const { x, table, lambdas, paths, unpenalised, theta } = JSON.parse(
  readFileSync(new URL('fixtures/families.json', import.meta.url), 'utf8'),
)
const { weights, offset, event, strata, trials } = table
const rows = [...weights.keys()]

/** ℓ up to a constant, from the definitions. */
const LIKELIHOODS = {
  gaussian: ({ y }, [eta], w) => -sum(rows.map((i) => (w[i] * (y[i] - eta[i]) ** 2) / 2)),
  binomial: ({ y }, [eta], w) =>
    sum(rows.map((i) => w[i] * (y[i] * eta[i] - Math.log1p(Math.exp(eta[i]))))),
  poisson: ({ y }, [eta], w) => sum(rows.map((i) => w[i] * (y[i] * eta[i] - Math.exp(eta[i])))),
  multinomial: ({ y }, etas, w) =>
    sum(
      rows.map(
        (i) => w[i] * (etas[y[i] - 1][i] - Math.log(sum(etas.map((eta) => Math.exp(eta[i]))))),
      ),
    ),
  cox({ y, strata }, [eta], w, ties) {
    const risk = (list) => sum(list.map((j) => w[j] * Math.exp(eta[j])))
    const terms = rows
      .filter((i) => event[i])
      .map((i) => {
        const atRisk = rows.filter((j) => y[j] >= y[i] && strata?.[j] === strata?.[i])
        const tied = atRisk.filter((j) => y[j] === y[i] && event[j])
        const share = ties === 'efron' ? tied.indexOf(i) / tied.length : 0
        const weight = sum(tied.map((j) => w[j])) / tied.length
        return w[i] * eta[i] - weight * Math.log(risk(atRisk) - share * risk(tied))
      })
    return sum(terms)
  },
}

const SETTINGS = {
  plain: [{}, {}],
  weighted: [
    { weights, offset },
    { alpha: 0.6, penaltyFactors: [0, 2, 1, 1, 1, 1, 1, 1] },
  ],
  bounded: [{ weights }, { lower: 0, upper: { x1: 0.3 } }],
  raw: [{}, { standardize: false, lower: -0.05 }],
}

describe.each([
  ['dense', named(x)],
  ['sparse', toSparse(x)],
])('on %s columns', (_, predictors) => {
  test.each(paths)(
    "the path has glmnet's objective or lower: $family $ties $name",
    ({ family, name, ties, steps }) => {
      const [roles, options] = SETTINGS[name]
      const data = {
        ...roles,
        y: table[family],
        ...(family === 'multinomial' && { offset: undefined }),
        ...(ties && { event, strata: ties === 'efron' ? strata : undefined }),
      }
      const path = lassoPath(
        { x: predictors, ...data },
        { ...options, lambdas, family: ties ? cox({ ties }) : family },
      )
      const { alpha = 1, penaltyFactors, standardize = true, lower = -Infinity, upper } = options
      const w = data.weights ?? rows.map(() => 1)
      const unit =
        family === 'gaussian'
          ? deviation(
              rows.map((i) => data.y[i] - (data.offset?.[i] ?? 0)),
              w,
            )
          : 1
      const objective = ({ intercepts, coefficients }, lambda) => {
        const etas = coefficients.map((b, m) =>
          rows.map(
            (i) =>
              intercepts[m] + (data.offset?.[i] ?? 0) + sum(x.map((column, j) => column[i] * b[j])),
          ),
        )
        const prices = x.map((column, j) => {
          const size =
            (standardize ? deviation(column, w) : 1) * Math.hypot(...coefficients.map((b) => b[j]))
          return (penaltyFactors?.[j] ?? 1) * (alpha * size + ((1 - alpha) * size ** 2) / 2 / unit)
        })
        return lambda * sum(prices) - LIKELIHOODS[family](data, etas, w, ties) / sum(w)
      }
      expect(path.warnings).toEqual([])
      for (const [k, step] of path.steps.entries()) {
        const fit = denseFit(path, step)
        const [ours, theirs] = [objective(fit, step.lambda), objective(steps[k], step.lambda)]
        expect(ours - theirs).toBeLessThan(1e-7 * Math.abs(theirs))
        expect(Math.min(...fit.coefficients.flat())).toBeGreaterThanOrEqual(lower)
        expect(Math.max(...fit.coefficients.map(([first]) => first))).toBeLessThanOrEqual(
          upper?.x1 ?? Infinity,
        )
      }
    },
  )

  // Bounds that bind nothing send the fit through the path's own solver.
  describe.each([{}, { lower: -100 }])('with %o', (options) => {
    test.each([
      ['binomial', 'binomial', { y: table.binomial, weights, offset }],
      ['successes', 'binomial', { y: table.successes, trials }],
      ['poisson', 'poisson', { y: table.poisson, weights, offset }],
      ['spread', 'negative-binomial', { y: table.spread, weights, offset }],
      ['efron', 'cox', { y: table.cox, event, strata, weights, offset }],
      ['breslow', cox({ ties: 'breslow' }), { y: table.cox, event }],
    ])("lambda 0 gives R's coefficients: %s", (name, family, data) => {
      const path = lassoPath({ x: predictors, ...data }, { ...options, family, lambdas: [0] })
      const [step] = path.steps
      const { intercepts, coefficients } = denseFit(path, step)
      expect([...(data.event ? [] : intercepts), ...coefficients[0]]).toEqual(
        closeTo(unpenalised[name], 6),
      )
      expect(step.shape).toEqual(name === 'spread' ? closeTo([theta], 4) : undefined)
      expect(path.warnings).toEqual([])
    })
  })
})
