import { createCatalog, createRandom, datasetOf } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { packJob, serveJob, unpackOutcome } from '@vs/core/remote'
import { fitGlm, poisson, rowwiseFamily } from '@vs/families'
import { adjustedRandIndex, bestTrajectoryLabels, simulateFamily } from '@vs/scenarios'
import { describe, expect, it } from 'vitest'
import * as mixtures from '../src'
import { fitMixture, lassoAuto, loadModel, predict } from '../src'

const select = (data, options = {}) => lassoAuto({ clusters: [1, 3], ...options }).select(data)
const reloaded = (model) => loadModel(JSON.stringify(model))
const keep = ({ x: { x1, x2 }, ...rest }) => ({ x: { x1, x2 }, ...rest })
const logFactorial = (count) => sum(range(count).map((j) => Math.log(j + 1)))

describe('the default search', () => {
  it.each([
    ['poisson', /^Poisson$/],
    ['negative-binomial', /^negative binomial/],
    ['excess-zeros', /excess zeros/],
    ['logistic', /binomial/],
    ['multinomial', /multinomial/],
    ['censored', /censored at 0/],
    ['rating', /rounded and censored at 1 and 5/],
    ['two-poisson', /Poisson/],
    ['two-binomial', /binomial/],
  ])('finds the law, the groups and the predictors of %s', async (name, law) => {
    let right = 0
    for (let seed = 0; seed < 3 && right === 0; seed++) {
      const { data, groups, relevant } = simulateFamily(name, 300, seed)
      const { model, selected } = await select(data)
      right += Number(
        model.components.length === groups &&
          `${selected}` === `${relevant}` &&
          law.test(model.noise),
      )
      expect(predict(reloaded(model), data.x)).toEqual(predict(model, data.x))
    }
    expect(right).toBe(1)
  })

  it.each(['excess-zeros', 'censored', 'multinomial'])(
    'fits %s alike when its jobs travel',
    async (name) => {
      const selector = lassoAuto({ clusters: [1, 2] })
      const catalog = createCatalog([mixtures])
      const serve = async ({ task, input }, job) =>
        unpackOutcome(await serveJob(catalog, input, structuredClone(packJob(task, job))))
      const executor = { run: (batch) => Promise.all(batch.jobs.map((job) => serve(batch, job))) }
      const data = keep(simulateFamily(name, 200, 0).data)
      const { model } = await selector.select(data, { executor })
      expect(model).toEqual((await selector.select(data)).model)
    },
  )

  const rated = (cuts, latent) => {
    const random = createRandom(1)
    const [a, b] = [0, 1].map(() => range(600).map(random.normal))
    const y = a.map((_, row) => {
      const value = latent(a[row], b[row], row) + 0.5 * random.normal()
      return 1 + cuts.filter((cut) => value > cut).length
    })
    return { x: { a, b }, y: { y } }
  }

  it('takes a rating with uneven steps for one regression', async () => {
    const { model } = await select(rated([-2, -0.1, 0, 0.1, 1.8, 1.9], (a, b) => 0.6 * a + 0.3 * b))
    expect(model.components).toHaveLength(1)
  })

  it('finds raters who heed different predictors', async () => {
    const { model } = await select(
      rated([-3, -2, -1, 0, 1, 2], (a, b, row) => 2 * (row % 2 ? a : b)),
    )
    expect(model.components).toHaveLength(2)
  })

  it('eases off beyond the data under a power', async () => {
    const { normal } = createRandom(1)
    const x = range(400).map(normal)
    const y = x.map((each) => Math.max(0, 0.5 + each + 0.2 * normal()) ** 4)
    const { model } = await select({ x: { x }, y: { y } }, { clusters: 1 })
    expect(model.components[0].noises[0].law.options.power).toBeLessThan(1)
    expect(predict(model, { x: [10] }).predictions.y[0]).toBeLessThan(5 * Math.max(...y))
  })

  it('stays finite where each subject always gives the same answer', async () => {
    const { normal } = createRandom(1)
    const subject = range(800).map((row) => `s${row % 80}`)
    const y = range(800).map((row) => ((row % 80) % 4 === 0 ? 'no' : 'yes'))
    const { model } = await select({ x: { x: y.map(() => normal()) }, y: { y }, subject })
    expect(model.components).toHaveLength(1)
    // One coin for each subject costs 45, and one for each row 450.
    expect(model.logLikelihood).toBeGreaterThan(-150)
    expect(Math.abs(model.components[0].intercepts[0])).toBeLessThan(15)
  })

  it("takes a plugin's Family", async () => {
    const family = rowwiseFamily({
      name: 'exponential',
      logDensity: (y, eta) => -eta - y * Math.exp(-eta),
      score: (y, eta) => y * Math.exp(-eta) - 1,
      curvature: () => 1,
      mean: Math.exp,
      link: Math.log,
    })
    const { normal, uniform } = createRandom(1)
    const x = range(400).map(normal)
    const y = x.map((each, row) => -Math.log(uniform()) * Math.exp(each + 5 * (row % 2)))
    const selector = lassoAuto({ family, clusters: 2 })
    const { model } = await selector.select({ x: { x }, y: { y } })
    const [low, high] = model.components
      .map(({ intercepts }) => intercepts[0])
      .sort((a, b) => a - b)
    expect(high - low).toBeCloseTo(5, 0)
    expect(
      predict(model, { x: [0] }, { plugins: selector.modules }).predictions.y[0],
    ).toBeGreaterThan(40)
  })

  it('lets a count, a class and a number stand together', async () => {
    const { data, labels } = simulateFamily('two-poisson', 300, 1)
    const { normal, uniform } = createRandom(2)
    const y = {
      ...data.y,
      kind: labels.map((k) => (uniform() < 0.1 + 0.8 * (k - 1) ? 'b' : 'a')),
      size: labels.map((k) => 3 * k + normal()),
    }
    const { model, groups } = await select({ x: keep(data).x, y }, { clusters: 2 })
    expect(adjustedRandIndex(groups.labels, labels)).toBeGreaterThan(0.85)
    const forecast = predict(model, { ...data.x, ...y })
    expect(forecast.labels).toEqual(groups.labels)
    expect(Object.keys(forecast.predictions)).toEqual(['y', 'size'])
    expect(Object.keys(forecast.probabilities.kind)).toEqual(['a', 'b'])
  })

  it.each([
    [{ family: 'cox' }, /needs a density/],
    [{ family: 'poisson' }, /holds 2.5 in row 4/],
    [{ family: 'binomial', noise: 'student' }, /row 3|Gaussian groups only/],
  ])('refuses %j', async (options, message) => {
    const data = { x: { x: [1, 2, 3, 4, 5, 6, 7] }, y: { y: [null, 1, 3, 2.5, 0, 2, 1] } }
    await expect(async () => select(data, options)).rejects.toThrow(message)
  })
})

describe('a fit of counts', () => {
  const data = keep(simulateFamily('two-poisson', 200, 1).data)
  const offset = data.x.x1.map((_, row) => (row % 3) / 5)

  it("is Newton's with one group", () => {
    const [fitted] = fitMixture({ ...data, offset }, { clusters: 1, family: 'poisson' }).model
      .components
    const columns = Object.values(data.x).map((x) => Float64Array.from(x))
    const { slopes } = fitGlm(poisson(), { name: 'y', y: Float64Array.from(data.y.y) }, columns, {
      offset: Float64Array.from(offset),
    })
    expect(fitted.coefficients[0]).toEqual(slopes[0].map((slope) => expect.closeTo(slope, 6)))
  })

  it('has the likelihood that it states, and never loses any', () => {
    const labels = data.y.y.map((_, row) => 1 + (row % 2))
    const fits = [1, 2, 3, 5, 8, 30].map(
      (iterations) =>
        fitMixture({ ...data, offset }, { clusters: 2, family: 'poisson', labels, iterations })
          .model,
    )
    const likelihoods = fits.map(({ logLikelihood }) => logLikelihood)
    expect(likelihoods).toEqual(likelihoods.toSorted((a, b) => a - b))
    const chance =
      (y, row) =>
      ({ weight, intercepts: [a], coefficients: [[b, c]] }) => {
        const eta = a + b * data.x.x1[row] + c * data.x.x2[row] + offset[row]
        return weight * Math.exp(y * eta - Math.exp(eta) - logFactorial(y))
      }
    const direct = sum(
      data.y.y.map((y, row) => Math.log(sum(fits[5].components.map(chance(y, row))))),
    )
    expect(likelihoods[5]).toBeCloseTo(direct, 7)
  })
})

it('predicts classes from many weak columns, and without them if it must', async () => {
  const { normal } = createRandom(1)
  const draw = (rows) => {
    const y = range(rows).map((row) => 'abc'[row % 3])
    const x = Object.fromEntries(
      range(120).map((j) => [
        `g${j}`,
        range(rows).map((row) => normal() + (j < 3 ? 1.5 : 0.5) * Number(j % 3 === row % 3)),
      ]),
    )
    return { x, y: { y } }
  }
  const [{ model }, test] = [await select(draw(90), { clusters: 1 }), draw(150)]
  const full = predict(reloaded(model), { ...test.x, ...test.y })
  const few = predict(model, {
    ...Object.fromEntries(model.predictors.map(({ name }) => [name, test.x[name]])),
    ...test.y,
  })
  expect(full.accuracy.y.misclassified).toBeLessThan(0.2)
  expect(full.accuracy.y.error).toBeLessThanOrEqual(few.accuracy.y.error)
  expect(sum(Object.values(full.probabilities.y).map(([chance]) => chance))).toBeCloseTo(1, 9)
})

describe('subjects', () => {
  it('have the likelihood and the standard errors of a balanced analysis of variance', async () => {
    const { normal } = createRandom(1)
    const [count, visits] = [40, 4]
    const own = range(count).map(() => 2 * normal())
    const subject = range(count * visits).map((row) => Math.floor(row / visits))
    const y = subject.map((i) => own[i] + normal())
    const { model } = await select(
      { x: { x: y.map((_, row) => row % visits) }, y: { y }, subject },
      { clusters: 1, force: 'x', without: ['bends'] },
    )
    const [
      {
        noises: [
          {
            shape: [within],
            subjectVariance,
          },
        ],
        standardErrors,
        coefficients: [[slope]],
      },
    ] = model.components
    const means = range(count).map((i) => sum(y.slice(i * visits, (i + 1) * visits)) / visits)
    const inside =
      sum(
        y.map((value, row) => (value - means[subject[row]] - slope * ((row % visits) - 1.5)) ** 2),
      ) /
      (count * (visits - 1))
    const among = (visits * sum(means.map((mean) => (mean - sum(means) / count) ** 2))) / count
    expect(within).toBeCloseTo(inside, 3)
    expect(subjectVariance).toBeCloseTo((among - inside) / visits, 3)
    expect(model.logLikelihood).toBeCloseTo(
      (-count / 2) * (visits * Math.log(2 * Math.PI * Math.E * inside) + Math.log(among / inside)),
      5,
    )
    expect(standardErrors.coefficients[0][0]).toBeCloseTo(Math.sqrt(inside / (5 * count)), 2)
  })

  it('are found from an identifier, kept whole, and remembered', async () => {
    const { data } = simulateFamily('trajectories', 150, 1, [7, 9])
    const table = { id: data.subject.map((id) => `p${id}`), x1: data.x.x1, y: data.y.y }
    const { model, groups, warnings, summary } = await select({ data: table, response: 'y' })
    expect(warnings.map(({ code }) => code)).toContain('related-rows')
    expect(summary).toMatch(/150 subjects of id/)
    expect(new Set(groups.labels.map((label, row) => `${table.id[row]} ${label}`)).size).toBe(150)
    expect(adjustedRandIndex(groups.labels, bestTrajectoryLabels(data))).toBeGreaterThan(0.85)

    const [known, strangers] = [table.id, table.id.map((id) => `new ${id}`)].map((id) =>
      predict(reloaded(model), { ...table, id }),
    )
    expect(known.accuracy.y.error).toBeLessThan(1.1)
    expect(strangers.accuracy.y.error).toBeGreaterThan(2)
    expect(strangers.labels).toEqual(groups.labels)

    const isLate = table.x1.map((visit) => visit >= 6)
    const partial = {
      ...table,
      id: table.id.map((id) => `new ${id}`),
      y: table.y.map((y, row) => (isLate[row] ? null : y)),
    }
    const errors = predict(model, partial).predictions.y.flatMap((mean, row) =>
      isLate[row] ? (mean - table.y[row]) ** 2 : [],
    )
    expect(Math.sqrt(sum(errors) / errors.length)).toBeLessThan(2.2)
  })

  it('give one answer in any order of the rows', async () => {
    const { data } = simulateFamily('related-counts', 60, 1)
    const order = createRandom(1).shuffle(range(data.subject.length))
    const take = (values) => order.map((row) => values[row])
    const shuffled = {
      x: { x1: take(data.x.x1), x2: take(data.x.x2) },
      y: { y: take(data.y.y) },
      subject: take(data.subject),
    }
    const [first, second] = await Promise.all(
      [keep(data), shuffled].map((each) => select(datasetOf(each), { clusters: [1, 2] })),
    )
    expect(first.model.noise).toMatch(/intercept for each subject/)
    expect(second.model.components).toEqual(first.model.components)
  })

  it('refuse a gate on what varies within them', async () => {
    const { data } = simulateFamily('trajectories', 20, 1)
    await expect(select(data, { membership: 'x1' })).rejects.toThrow(/varies within subjects/)
  })
})
