import { createRandom, toDataset } from '@vs/core'
import { lassoAuto, lassoMle } from '@vs/mixreg-em'
import { simulateMixture } from '@vs/scenarios'
import { expect, test } from 'vitest'
import { codesOf, drawn, range } from './helpers'

/** A table of six normal predictors and whatever `respond(x, random, row)` adds. */
const tableOf = (respond, roles = {}, rows = 300, seed = 1) =>
  drawn(
    rows,
    seed,
    (random, row) => {
      const x = range(6).map(() => random.normal())
      return {
        ...Object.fromEntries(x.map((value, j) => [`x${j}`, value])),
        ...respond(x, random, row),
      }
    },
    roles,
  )

/** The share of the rows whose label matches their true group of two, up to a swap. */
function agreement(labels, groupOf) {
  const share = labels.filter((label, row) => label - 1 === groupOf(row)).length / labels.length
  return Math.max(share, 1 - share)
}

async function answerOf({ data }) {
  const selection = await lassoAuto().select(data)
  return { ...selection, clusters: selection.model.components.length, codes: codesOf(selection) }
}

test.each([
  ['whole numbers', (random) => 1 + random.integer(5)],
  ['lognormal', (random) => 1000 * Math.exp(random.normal())],
  ['shares of 1', () => 1 / 300],
  ['one heavy row', (_, row) => (row === 7 ? 30 : 1)],
])('weights that are %s invent neither groups nor predictors', async (_, weigh) => {
  const respond = (x, random, row) => ({ y: x[0] + random.normal(), w: weigh(random, row) })
  expect(await answerOf(tableOf(respond, { weights: 'w' }))).toMatchObject({
    clusters: 1,
    selected: ['x0'],
  })
})

test('rows of next to no weight have no say', async () => {
  const respond = (x, random, row) =>
    row < 100 ? { y: x[0] + random.normal(), w: 1 } : { y: 5 * x[1] + random.normal(), w: 1e-8 }
  expect(await answerOf(tableOf(respond, { weights: 'w' }))).toMatchObject({
    clusters: 1,
    selected: ['x0'],
  })
})

test('weights select and estimate as copies of the rows do', async () => {
  const respond = (x, random) => ({
    y: (random.uniform() < 0.5 ? 3 : -1) * x[0] + random.normal(),
    w: random.integer(4),
  })
  const { records, data } = tableOf(respond, { weights: 'w' })
  const copies = records.flatMap((row) => range(row.w).map(() => row))
  const weighted = await answerOf({ data })
  const repeated = await answerOf({ data: toDataset(copies, { response: 'y', ignore: 'w' }) })
  expect(weighted).toMatchObject({ clusters: 2, selected: repeated.selected })
  expect(weighted.model.logLikelihood).toBeCloseTo(repeated.model.logLikelihood, 4)
})

test('rows of discrete data keep their counts as evidence', async () => {
  const { data } = drawn(4000, 1, (random) => {
    const x = random.integer(3)
    return { x, z: random.integer(2), y: Math.round(0.3 * x + 2 * random.normal()) }
  })
  expect(await answerOf({ data })).toMatchObject({ clusters: 1, selected: ['x'] })
})

test.each([
  ['oppose one another', (e) => e.map((each) => each - 0.27 * (e[0] + e[1] + e[2])), 0],
  ['add up to a total', (e) => [e[0], e[1], e[0] + e[1]], 1],
])('responses whose noises %s are one group', async (_, mix, share) => {
  const respond = (x, random) => {
    const noise = mix(range(3).map(() => random.normal()))
    return { y1: x[0] + noise[0], y2: x[1] + noise[1], y3: x[0] + share * x[1] + noise[2] }
  }
  expect(await answerOf(tableOf(respond))).toMatchObject({ clusters: 1, selected: ['x0', 'x1'] })
})

test('a miscoded predictor cell is named, and does not even cost its row', async () => {
  const respond = (x, random, row) => ({
    y: (row % 2 ? 2 : -2) * x[0] + random.normal(),
    ...(row === 4 && { x0: 9999 }),
  })
  const answer = await answerOf(tableOf(respond))
  expect(answer).toMatchObject({
    clusters: 2,
    selected: ['x0'],
    codes: expect.arrayContaining(['cells-filled']),
  })
  expect(answer.warnings[0].message).toContain('9999')
  expect(answer.groups.labels).not.toContain(null)
})

test('a far predictor value that the response follows keeps its row', async () => {
  const respond = (x, random, row) => {
    const x0 = row === 4 ? 500 : x[0]
    return { x0, y: 2 * x0 + random.normal() }
  }
  const answer = await answerOf(tableOf(respond))
  expect(answer).toMatchObject({ clusters: 1, selected: ['x0'], codes: [] })
  expect(answer.groups.labels).not.toContain(null)
})

test('groups 10⁸ standard deviations apart keep their predictors and their variance', async () => {
  const answer = await answerOf(
    tableOf((x, random, row) => ({ y: 1e8 * (row % 2) + x[0] + random.normal() })),
  )
  expect(answer).toMatchObject({ clusters: 2, selected: ['x0'] })
  expect(Math.abs(answer.model.components[0].variances[0] - 1)).toBeLessThan(0.3)
})

test('a computed column saved to two decimals is one regression', async () => {
  const answer = await answerOf(
    tableOf((x) => ({ y: Math.round(100 * (7 * x[0] - 3 * x[1])) / 100 })),
  )
  expect(answer).toMatchObject({ clusters: 1, selected: ['x0', 'x1'] })
})

test('a categorical predictor without an intercept is refused', async () => {
  const { data } = tableOf((x, _, row) => ({ site: 'ab'[row % 2], y: x[0] }))
  await expect(lassoMle({ intercept: false }).select(data)).rejects.toThrow(
    /baseline level of "site"/,
  )
})

test("the paper's search works with every predictor forced", async () => {
  const { data } = tableOf((x, random) => ({ y: x[0] + random.normal() }))
  const { selected } = await lassoMle({ search: 'lasso', force: 'x*' }).select(data)
  expect(selected).toHaveLength(6)
})

test('one row with most of the weight makes no group', async () => {
  const draw = (random, row) => {
    const x = random.normal()
    return { x, y: (row % 2 ? 2 : -1) * x + 0.5 * random.normal(), w: row === 0 ? 3000 : 1 }
  }
  const { groups } = await answerOf(drawn(400, 1, draw, { weights: 'w' }))
  expect(agreement(groups.labels, (row) => row % 2)).toBeGreaterThan(0.8)
})

test.each([
  [1, 1, 1000],
  [1, 3, 10],
  [1, 6, 1e6],
  [2, 3, 1000],
  [2, 6, 1e6],
])('%i groups stay so with %i responses off by %d', async (clusters, count, size) => {
  const respond = (x, random, row) => {
    const error = row < count ? size * (1 + random.uniform()) : 0.5 * random.normal()
    return { y: (row % clusters ? -1 : 2) * x[0] + x[1] + error }
  }
  const answer = await answerOf(tableOf(respond, {}, 500))
  expect(answer).toMatchObject({ clusters, selected: ['x0', 'x1'] })
  const isNamed = (row) =>
    answer.model.outliers.includes(row + 1) || answer.groups.labels[row] === null
  expect(range(count).every(isNamed)).toBe(true)
})

test.each([16, 33, 41, 46])(
  'the heavy tails that a few gross errors call for do not split the other rows (seed %i)',
  async (seed) => {
    const respond = (x, random, row) => ({
      y: 2 * x[0] + x[1] + (row < 3 ? 10 + 10 * random.uniform() : 0.5 * random.normal()),
    })
    expect((await answerOf(tableOf(respond, {}, 500, seed))).clusters).toBe(1)
  },
)

test.each([
  [
    'correlated responses',
    (x, random, row) => {
      const shared = random.normal() + (row < 3 ? 12 : 0)
      return { y1: 2 * x[0] + shared + random.normal(), y2: x[1] - shared + random.normal() }
    },
  ],
  [
    'counts',
    (x, random, row) => {
      const chance = 1 / (1 + Math.exp(2 - 0.5 * x[0]))
      return { y: range(25).filter(() => random.uniform() < chance).length + (row < 3 ? 40 : 0) }
    },
  ],
])('three gross errors in %s are no group', async (_, respond) => {
  for (const seed of range(3))
    expect((await answerOf(tableOf(respond, {}, 500, seed))).clusters).toBe(1)
})

test.each([
  [
    'is flat',
    (x, random) => {
      const factor = 3 * random.uniform()
      return { y1: x[0] + factor + random.uniform(), y2: x[1] + factor + random.uniform() }
    },
  ],
  [
    'multiplies counts',
    (x, random) => {
      const rate = 0.01 * Math.exp(0.5 * random.normal())
      const count = (j) => range(300).filter(() => random.uniform() < rate * Math.exp(x[j] / 2))
      return { y1: count(0).length, y2: count(1).length, y3: count(2).length }
    },
  ],
])('a hidden factor behind every response that %s is no group', async (_, respond) => {
  expect((await answerOf(tableOf(respond, {}, 500))).clusters).toBe(1)
})

test('twelve rows on a far line of their own are a group', async () => {
  const respond = (x, random, row) => ({ y: (row < 12 ? 30 - x[0] : x[0]) + random.normal() })
  expect(await answerOf(tableOf(respond, {}, 500))).toMatchObject({ clusters: 2, selected: ['x0'] })
})

test('ten coded rows do not shorten the equations', async () => {
  const draw = (random, row) => {
    const [a, b, c, d] = range(4).map(() => random.normal())
    const line = row % 2 ? 2 * a + b - c + d : -a + 2 * b + c - 2 * d
    return { a, b, c, d, y: row < 10 ? 999 : line + 0.5 * random.normal() }
  }
  const answer = await answerOf(drawn(600, 1, draw))
  expect(answer).toMatchObject({ clusters: 2, selected: ['a', 'b', 'c', 'd'] })
})

test.each([
  [150, 60, 40],
  [220, 240, 25],
])(
  '%i rows, %i predictors: all of %i that matter are found',
  async (rows, predictors, relevant) => {
    const groups = [{ slopes: [range(relevant).map(() => 1)], spread: 0.3 }]
    const { data, truth } = simulateMixture({ rows, predictors, responses: 1, groups }, 1)
    const { selected, model } = await lassoMle({ clusters: [1, 2] }).select(data)
    expect(selected).toEqual(expect.arrayContaining(truth.selected))
    expect(selected.length).toBeLessThanOrEqual(relevant + 1)
    expect(model.components).toHaveLength(1)
  },
)

test('40 far rows of 20,000 are one more group', async () => {
  const draw = (random, row) => {
    const x = random.normal()
    return { x, y: (row < 40 ? 30 + x : (row % 2 ? 2 : -1) * x) + 0.5 * random.normal() }
  }
  const { model } = await answerOf(drawn(20_000, 1, draw))
  const shares = model.components.map(({ weight }) => weight)
  expect(shares).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1), expect.closeTo(0.002, 4)])
})

test('a frequency table gives the answer of the rows that it counts', async () => {
  const { records } = drawn(4000, 1, (random) => {
    const x = random.integer(3)
    return { x, z: random.integer(2), y: Math.round(0.3 * x + 2 * random.normal()) }
  })
  const cells = new Map()
  for (const row of records) {
    const key = JSON.stringify(row)
    cells.set(key, { ...row, w: 1 + (cells.get(key)?.w ?? 0) })
  }
  const data = toDataset([...cells.values()], { response: 'y', weights: 'w', weightKind: 'counts' })
  expect(await answerOf({ data })).toMatchObject({ clusters: 1, selected: ['x'] })
})

test('a slope that differs by a known column is an interaction, not hidden groups', async () => {
  const respond = (x, random, row) => ({
    site: 'ab'[row % 2],
    y: (row % 2 ? 4 : -4) * x[0] + random.normal(),
  })
  expect(await answerOf(tableOf(respond))).toMatchObject({ clusters: 1, selected: ['site', 'x0'] })
})

test('a small far group is found beside a predictor of many levels', async () => {
  const respond = (x, random, row) => {
    const site = random.integer(15)
    return {
      site: `s${site}`,
      y: site + (row < 20 ? 40 - 2 * x[0] : 2 * x[0]) + 0.5 * random.normal(),
    }
  }
  expect(await answerOf(tableOf(respond, {}, 600))).toMatchObject({
    clusters: 2,
    selected: ['site', 'x0'],
  })
})

test('groups are matched across the levels of a predictor', async () => {
  async function isMatched(seed) {
    const effects = range(60).map(createRandom(seed, 'effects').normal)
    const draw = (random, row) => {
      const [x, site, group] = [random.normal(), random.integer(30), row % 2]
      const y = (1 + group) * x + 3 * effects[2 * site + group] + 0.5 * random.normal()
      return { x, site: `s${site}`, y }
    }
    const { model } = await lassoMle({ clusters: 2 }).select(drawn(1200, seed, draw).data)
    const [least, most] = model.components
      .map(({ coefficients }) => coefficients[0][model.terms.indexOf('x')])
      .toSorted()
    return Math.max(Math.abs(least - 1), Math.abs(most - 2)) < 0.1
  }
  // Matching fails on about one table in six, and without it five in six do.
  const matched = await Promise.all(range(5).map(isMatched))
  expect(matched.filter(Boolean).length).toBeGreaterThanOrEqual(2)
})
