import { createRandom, takeRows } from '@vs/core'
import { coefficientTable, lassoAuto, loadModel, predict } from '@vs/mixreg-em'
import {
  hardMixtures,
  levelRegressions,
  misfitRegressions,
  simulateShape,
  singleRegressions,
} from '@vs/scenarios'
import { bic, guardedSlope } from '@vs/slope-heuristic'
import { expect, test } from 'vitest'
import { drawn, range, sum } from './helpers'

const upToThree = (options = {}) => lassoAuto({ clusters: [1, 3], ...options })
const rootMeanSquare = (errors) => Math.sqrt(sum(errors.map((each) => each * each)) / errors.length)

test('curved, skewed and uneven regressions are one group, and their intervals hold', async () => {
  let [right, covered] = [0, 0]
  for (const shape of Object.values(singleRegressions)) {
    const { model } = await lassoAuto({ clusters: [1, 2] }).select(simulateShape(shape, 1, 300))
    right += Number(model.components.length === 1)
    covered +=
      predict(loadModel(JSON.stringify(model)), simulateShape(shape, 2)).accuracy.y.coverage / 9
  }
  expect(right).toBeGreaterThanOrEqual(8)
  expect(Math.abs(covered - 0.89)).toBeLessThan(0.04)
})

test.each(['uniform noise', 'exponential noise'])(
  '%s is not two groups side by side',
  async (name) => {
    const { model } = await upToThree().select(simulateShape(misfitRegressions[name], 1, 1000))
    expect(model.components).toHaveLength(1)
  },
)

test('a proportion gets both of its origins, however near the data come to them', async () => {
  const { model } = await lassoAuto({ clusters: 1 }).select(
    simulateShape(singleRegressions.proportion, 3, 1000),
  )
  expect(model.scales[0]).toMatchObject({
    lower: expect.closeTo(0, 2),
    upper: expect.closeTo(1, 2),
  })
  expect(Math.sqrt(model.components[0].variances[0])).toBeCloseTo(0.6, 0.8)
})

test('an interaction does not rest on the few rows that are far out in both predictors', async () => {
  const { data } = drawn(200, 1, (random, row) => {
    const [a, b] = [0, 1].map(() => (row < 2 ? 6 + row : random.normal()))
    return { a, b, y: a + b + (row < 2 ? 8 : random.normal()) }
  })
  const { model } = await lassoAuto({ clusters: 1, noise: 'gaussian' }).select(data)
  expect(model.terms.join()).not.toContain('×')
})

test('a curved interaction is a surface, which predicts and survives saving', async () => {
  const draw = (random) => {
    const [a, b] = [random.uniform(), random.uniform()]
    return { a, b, y: 10 * Math.sin(Math.PI * a * b) + 0.5 * random.normal() }
  }
  const { model, views } = await lassoAuto({ clusters: 1 }).select(drawn(500, 1, draw).data)
  expect(JSON.stringify(views)).toContain('surface(a, b)')
  const { accuracy } = predict(loadModel(JSON.stringify(model)), drawn(500, 2, draw).data)
  expect(accuracy.y.error).toBeLessThan(0.7)
})

test.each(Object.keys(levelRegressions))('%s are one regression, which predicts', async (name) => {
  const shape = levelRegressions[name]
  const { model, selected } = await upToThree().select(simulateShape(shape, 1))
  expect(model.components).toHaveLength(1)
  expect(selected).toEqual(expect.arrayContaining(shape.selected))
  const { accuracy } = predict(loadModel(JSON.stringify(model)), simulateShape(shape, 2))
  // The noise alone has a deviation of 0.5.
  expect(accuracy.y.error).toBeLessThan(0.7)
})

test("a level gets its own slope in any units, and a new level the rows' mean slope", async () => {
  const { data } = drawn(800, 1, (random, row) => {
    const x = random.normal()
    return { site: `s${row % 20}`, x: 500 + 10 * x, y: (row % 20) * x + 0.1 * random.normal() }
  })
  const { model, views } = await lassoAuto({ clusters: 1 }).select(data)
  expect(JSON.stringify(views)).toContain('slopes(x by site)')
  const { y } = predict(model, { site: ['s3', 's17', 'new'], x: [510, 490, 510] }).predictions
  expect(y).toEqual([3, -17, 9.5].map((each) => expect.closeTo(each, 0.7)))
})

test('a few rows cannot make the noise one-sided', async () => {
  for (const seed of range(12)) {
    const { data } = drawn(25, seed, (random) => {
      const [a, b] = [random.normal(), random.normal()]
      return { a, b, y: 2 * a - b + Math.abs(random.normal()) }
    })
    const [{ skews = [1] }] = (await lassoAuto({ clusters: 1 }).select(data)).model.components
    expect(Math.abs(Math.log(skews[0]))).toBeLessThan(Math.log(2))
  }
})

test('straight lines alone split a parabola, so each part can be switched off', async () => {
  const data = simulateShape(singleRegressions.parabola, 1)
  const { model } = await upToThree({ plain: true }).select(data)
  expect(model.components.length).toBeGreaterThan(1)
  expect(model.terms).toEqual(model.predictors.map(({ name }) => name))
  const straight = await lassoAuto({ clusters: 1, without: ['bends', 'spread'] }).select(data)
  expect(straight.model.terms.join()).not.toMatch(/bend/)
  expect(() => lassoAuto({ without: 'bend' })).toThrow(/"bends"/)
})

test('components that the data do not separate are one group, however long the table', async () => {
  const { data } = drawn(6000, 1, (random) => {
    const x = random.normal()
    return { x, y: x + (random.uniform() < 0.8 ? 1 : 3) * random.normal() }
  })
  const { model, summary } = await lassoAuto({ clusters: [1, 2], noise: 'gaussian' }).select(data)
  expect(model.components).toHaveLength(1)
  expect(summary).toMatch(/2 components fit better, but overlap/)
})

test('the answer says which predictors differ, act alike and foretell the group', async () => {
  const { model, summary } = await upToThree().select(simulateShape(hardMixtures.gated, 1))
  expect(model.roles.differing).toContain('x1')
  expect(model.roles.shared).toContain('x2')
  expect(model.roles.membership).toContain('x3')
  expect(summary).toMatch(/differ in the effect of x1/)
  const [first, second] = coefficientTable(model).filter(({ term }) => term === 'x2')
  expect(first.estimate).toBeCloseTo(second.estimate, 12)
  expect(Math.abs(first.estimate - 1)).toBeLessThan(5 * first.standardError)
})

test.each([
  'shared bend',
  'log scale',
  'proportions',
  'a 6% group',
  '100 levels',
  'blank cells',
  'unit slip',
])('two groups are found beside %s', async (name) => {
  const { model, selected } = await upToThree().select(simulateShape(hardMixtures[name], 1))
  expect(model.components).toHaveLength(2)
  expect(selected).toEqual(expect.arrayContaining(hardMixtures[name].selected))
})

test('the range of K grows until the criterion turns', async () => {
  const { data } = drawn(420, 1, (random, row) => ({
    x: random.normal(),
    y: 8 * (row % 7) + random.normal(),
  }))
  expect((await lassoAuto().select(data)).model.components).toHaveLength(7)
})

test("neither the rows' order nor an offset in y changes the groups", async () => {
  const data = simulateShape(hardMixtures['log scale'], 2)
  const order = createRandom(1).shuffle(range(data.rowCount))
  const [y] = data.responses
  const moved = takeRows(
    { ...data, responses: [{ ...y, values: y.values.map((value) => value - 500) }] },
    order,
  )
  const [first, second] = [await upToThree().select(data), await upToThree().select(moved)]
  const differing = order.filter(
    (row, index) => first.groups.labels[row] !== second.groups.labels[index],
  )
  expect(second.selected).toEqual(first.selected)
  // The origin of the logarithm is rounded to 0 in one of them.
  // Groups are numbered by size, so two that are nearly equal may swap.
  expect(first.model.components).toHaveLength(2)
  expect(second.model.components).toHaveLength(2)
  expect(Math.min(differing.length, order.length - differing.length)).toBeLessThan(
    0.02 * order.length,
  )
})

test('a mean on a log scale is unbiased, and cannot explode', async () => {
  const { model } = await lassoAuto({ clusters: 1 }).select(
    simulateShape(singleRegressions['log-normal'], 1, 1500),
  )
  const others = Object.fromEntries(model.predictors.map(({ name }) => [name, 0]))
  const [usual, far] = predict(model, [others, { ...others, x1: 100 }]).predictions.y
  expect(Math.abs(usual / Math.exp(1 + 0.08) - 1)).toBeLessThan(0.06)
  expect(far).toBeLessThan(1e5)
})

test('small counts keep their own law, and their intervals waste no tail', async () => {
  const draw = (random) => {
    const x = random.normal()
    return { x, y: Math.floor(-Math.log(1 - random.uniform()) * 5 * Math.exp(0.3 * x)) }
  }
  const { model } = await lassoAuto({ clusters: 1 }).select(drawn(1500, 1, draw).data)
  expect(model.noise).toMatch(/negative binomial/)
  const { coverage } = predict(model, drawn(4000, 2, draw).data).accuracy.y
  expect(Math.abs(coverage - 0.91)).toBeLessThan(0.03)
})

test('a mean count cannot explode either', async () => {
  const { data } = drawn(400, 1, (random) => {
    const x = random.normal()
    let [y, time] = [-1, 0]
    for (; time < Math.exp(x); y++) time -= Math.log(1 - random.uniform())
    return { x, y }
  })
  const { model } = await lassoAuto({ clusters: 1, family: 'poisson' }).select(data)
  const [usual, far] = predict(model, [{ x: 1 }, { x: 30 }]).predictions.y
  expect(Math.abs(usual / Math.E - 1)).toBeLessThan(0.2)
  expect(far).toBeLessThan(1e4)
})

test('many small effects are shrunken together, and forecast better than any few', async () => {
  const slopes = range(60).map(createRandom(1, 'slopes').normal)
  const draw = (random) => {
    const x = slopes.map(() => random.normal())
    return {
      ...Object.fromEntries(x.map((value, j) => [`x${j}`, value])),
      y: sum(x.map((value, j) => 0.2 * slopes[j] * value)) + random.normal(),
    }
  }
  const [train, fresh] = [drawn(150, 1, draw), drawn(500, 2, draw)]
  const errorOf = ({ model }) =>
    rootMeanSquare(
      predict(model, fresh.records).predictions.y.map((mean, row) => mean - fresh.records[row].y),
    )
  const diffuse = await lassoAuto({ clusters: 1 }).select(train.data)
  expect(JSON.stringify(diffuse.views)).toMatch(/\d x\d+ \+ small effects of the rest/)
  expect(diffuse.summary).toMatch(/spread over many/)
  expect(errorOf(diffuse)).toBeLessThan(
    errorOf(await lassoAuto({ clusters: 1, without: 'shrinkage' }).select(train.data)),
  )
})

test("the search steers by a criterion's penalty, never by its name", async () => {
  const data = simulateShape(singleRegressions.wave, 1)
  const idsOf = async (criterion) =>
    (await lassoAuto({ clusters: 1, criterion }).select(data)).candidates.map(
      ({ logLikelihood }) => logLikelihood,
    )
  const { choose, penalty } = bic()
  expect(await idsOf({ spec: guardedSlope().spec, choose, penalty })).toEqual(await idsOf(bic()))
})
