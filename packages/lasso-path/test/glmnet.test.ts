import { readFileSync } from 'node:fs'
import { lassoPath } from '@vs/lasso-path'
import { expect, test } from 'vitest'
import { denseFit, deviation, named, residualsOf, sum } from './helpers'

const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')
const [header, ...rows] = read('small-wide.csv')
  .trim()
  .split('\n')
  .map((line) => line.replaceAll('"', '').split(','))
const columnsLike = (pattern) =>
  header.flatMap((name, j) => (pattern.test(name) ? [rows.map((row) => Number(row[j]))] : []))
const x = columnsLike(/^x/)

test.each(JSON.parse(read('small-wide.json')).cases)(
  "the path reaches glmnet's objective: $name",
  ({ args, lambda, objectiveValue }) => {
    const { alpha, standardize, intercept, weights, 'penalty.factor': penaltyFactors } = args
    const y = columnsLike(args.family === 'gaussian' ? /^y1/ : /^y/)
    const options = { lambdas: lambda, alpha, standardize, intercept, penaltyFactors }
    const path = lassoPath(
      { x: named(x), y: named(y, 'y'), weights },
      { ...options, standardizeResponses: false },
    )
    const ridge = (1 - alpha) / (y.length === 1 ? deviation(y[0], weights, intercept) : 1)
    expect(path.steps).toHaveLength(20)
    for (const [k, step] of path.steps.entries()) {
      const fit = denseFit(path, step)
      const squares = residualsOf(x, y, fit).flatMap((r) =>
        r.map((value, i) => weights[i] * value ** 2),
      )
      const prices = x.map((column, j) => {
        const size =
          (standardize ? deviation(column, weights) : 1) *
          Math.hypot(...fit.coefficients.map((b) => b[j]))
        return (
          ((penaltyFactors[j] * x.length) / sum(penaltyFactors)) *
          (alpha * size + (ridge * size ** 2) / 2)
        )
      })
      const objective = sum(squares) / sum(weights) / 2 + step.lambda * sum(prices)
      expect(Math.abs(objective / objectiveValue[k] - 1)).toBeLessThan(1e-6)
    }
  },
)
