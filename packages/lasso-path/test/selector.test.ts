import { selectorChecks } from '@vs/core/conformance'
import { lasso, lassoPath, predict } from '@vs/lasso-path'
import { bic } from '@vs/slope-heuristic'
import { describe, expect, test } from 'vitest'
import {
  closeTo,
  denseFit,
  deviation,
  forMostSeeds,
  linearTable,
  residualsOf,
  sum,
} from './helpers'

const { x, y, random } = linearTable(1, 80, 10)
const pick = (names) => Object.fromEntries(names.map((name) => [name, x[name]]))

describe.each([{}, { folds: 4 }])('the selector with %o', (options) => {
  for (const { name, run } of selectorChecks(lasso, { options })) test(name, run)
})

test('a criterion chooses among least-squares refits', async () => {
  const { selected, model, candidates, choice } = await lasso({ criterion: bic() }).select({ x, y })
  // BIC lets in each idle column about one time in twenty.
  expect(selected.slice(0, 3)).toEqual(['x1', 'x2', 'x3'])
  expect(selected.length).toBeLessThan(8)
  const exact = lassoPath({ x: pick(selected), y }, { lambdas: [0] })
  const fit = denseFit(exact, exact.steps[0])
  expect(model.coefficients[0]).toEqual(closeTo(fit.coefficients[0], 9))
  const variance = deviation(residualsOf(Object.values(pick(selected)), [y], fit)[0]) ** 2
  expect(candidates.find(({ id }) => id === choice.id)).toMatchObject({
    dimension: selected.length + 2,
    logLikelihood: expect.closeTo(-40 * (Math.log(2 * Math.PI * variance) + 1), 5),
  })
})

test('pruning removes a stand-in that enters first and never leaves', async () => {
  const options = { lambdas: [1, 0.5, 0.2, 0.1, 0.05] }
  let [kept, pruned] = [0, 0]
  for (let draw = 0; draw < 20; draw++) {
    const proxy = y.map((_, i) => x.x1[i] + x.x2[i] + random.normal() / 2)
    const data = { x: { ...x, proxy }, y: y.map((_, i) => x.x1[i] + x.x2[i] + random.normal() / 5) }
    const unpruned = await lasso({ ...options, prune: false }).select(data)
    if (!unpruned.selected.includes('proxy')) continue
    kept++
    pruned += Number(`${(await lasso(options).select(data)).selected.toSorted()}` === 'x1,x2')
  }
  expect(kept).toBeGreaterThanOrEqual(10)
  expect(pruned).toBeGreaterThanOrEqual(0.7 * kept)
})

test('an exact fit takes no more than it needs, and noise takes nothing', async () => {
  const exact = y.map((_, i) => x.x4[i] + x.x7[i] / 100)
  expect((await lasso().select({ x, y: exact })).selected).toEqual(['x4', 'x7'])
  expect((await lasso().select({ x, y: y.map(random.normal) })).selected).toEqual([])
})

test('several responses select together, whatever their units', async () => {
  const small = y.map((_, i) => 1e-6 * (x.x9[i] + random.normal() / 2))
  const { selected } = await lasso().select({ x, y: { y, small } })
  expect(selected.toSorted()).toEqual(['x1', 'x2', 'x3', 'x9'])
})

test('a cap alone selects the last support under it', async () => {
  const { selected, lambda, path } = await lasso({ maxVariables: 6 }).select({ x, y })
  const { steps } = lassoPath({ x, y })
  const last = steps[steps.findIndex(({ variables }) => variables > 6) - 1]
  expect([selected.length, lambda, path.end]).toEqual([
    last.variables,
    last.lambda,
    'max-variables',
  ])
})

test('a forced predictor stays in', () =>
  forMostSeeds(async (seed) => {
    const { selected } = await lasso({ penaltyFactors: { x8: 0 } }).select(
      linearTable(seed, 80, 10),
    )
    expect(selected).toEqual(['x1', 'x2', 'x3', 'x8'])
  }))

test('leave-one-out errors are those of separate fits', async () => {
  const small = linearTable(2, 12, 4)
  const lambdas = [0.8, 0.2, 0.01]
  const { crossValidation, lambda } = await lasso({ lambdas, folds: 12, rule: 'min' }).select(small)
  const squares = small.y.map((_, row) => {
    const path = lassoPath(
      { ...small, weights: small.y.map((_, i) => Number(i !== row)) },
      { lambdas },
    )
    return path.steps.map(
      (step) => residualsOf(Object.values(small.x), [small.y], denseFit(path, step))[0][row] ** 2,
    )
  })
  const byLambda = lambdas.map((_, k) => squares.map((each) => each[k]))
  const errors = byLambda.map((each) => sum(each) / 12)
  expect(crossValidation.errors).toEqual(closeTo(errors, 8))
  expect(crossValidation.standardErrors).toEqual(
    closeTo(
      byLambda.map((each) => deviation(each) / Math.sqrt(11)),
      8,
    ),
  )
  expect(lambda).toBe(lambdas[errors.indexOf(Math.min(...errors))])
})

test('columns that are constant or copies without one fold are named', async () => {
  const extra = {
    rare: y.map((_, i) => Number(i === 3)),
    near: x.x1.with(5, 9),
    kind: y.map((_, i) => (i === 7 ? 'odd' : 'ab'[i % 2])),
  }
  const { warnings, crossValidation } = await lasso({ folds: 5 }).select({
    x: { ...x, ...extra },
    y,
  })
  const text = warnings.map(({ message }) => message).join('\n')
  expect(text).toMatch(/Without fold \d: Set aside as constant: rare\./)
  expect(text).toMatch(/Without fold \d: Set aside as copies: x1 \(same as near\)\./)
  expect(crossValidation.errors.every(Number.isFinite)).toBe(true)
})

test('a response that is constant without one fold is still scored', async () => {
  const { crossValidation } = await lasso({ folds: 5, family: 'gaussian' }).select({
    x,
    y: y.map((_, i) => Number(i === 0)),
  })
  expect(crossValidation.errors.every(Number.isFinite)).toBe(true)
})

test('a saved model predicts by name, and gives a level that it never saw the mean effect', async () => {
  const kind = y.map((_, i) => 'abc'[i % 3])
  const response = y.map((_, i) => 2 * x.x1[i] + [1, 5, -3][i % 3])
  const selection = await lasso().select({ x: { ...x, kind }, y: response })
  const model = JSON.parse(JSON.stringify(selection.model))
  const { predictions } = predict(model, { kind: ['c', 'b', 'd'], x1: [1, 0, 0] })
  expect(predictions.y).toEqual(closeTo([-1, 5, sum(y.map((_, i) => [1, 5, -3][i % 3])) / 80], 6))
})

test('an option that the rule would ignore is refused', () => {
  expect(() => lasso({ folds: 5, criterion: bic() })).toThrow('criterion has no use')
  expect(() => lasso({ rule: 'last', folds: 5 })).toThrow('folds has no use')
})
