import { createCatalog, createRandom, createSpec, fromXY, InputError } from '@vs/core'
import { replaceWithSpecs } from '@vs/core/remote'
import { describe, expect, test } from 'vitest'
import * as stabilityModule from '../src'
import { falseSelectionBound, stability } from '../src'

const selectorOf = (choose) => ({
  spec: createSpec('test'),
  select: async (data, context) => ({
    selected: [],
    evidence: [],
    model: null,
    warnings: [],
    ...choose(data, context),
  }),
})

/** Its response is the row's number, so that a selector can tell which rows it was given. */
function numbered(rowCount, names = ['a', 'b', 'c']) {
  const rows = Array.from({ length: rowCount }, (_, row) => row)
  return fromXY(Object.fromEntries(names.map((name) => [name, rows])), rows)
}
const rowsOf = (data) => [...data.responses[0].values]

/** Selects the `count` predictors with the largest inner products with the response. */
const strongest = (count) =>
  selectorOf(({ predictors, responses: [y] }) => {
    const scored = predictors.map(({ name, values }) => ({
      name,
      score: Math.abs(values.reduce((sum, x, row) => sum + x * y.values[row], 0)),
    }))
    scored.sort((a, b) => b.score - a.score)
    return { selected: scored.slice(0, count).map(({ name }) => name) }
  })

function regression(seed, rowCount = 100, predictorCount = 60) {
  const { normal } = createRandom(seed)
  const x = Array.from({ length: rowCount }, () => Array.from({ length: predictorCount }, normal))
  return fromXY(
    x,
    x.map(([first, second]) => 2 * first - 2 * second + normal()),
  )
}

test('subsamples come in disjoint pairs of half the rows, an odd count being rounded up', async () => {
  const seen = []
  const selector = selectorOf((data) => void seen.push(rowsOf(data)))
  const result = await stability({ selector, subsamples: 5 }).select(numbered(21))
  expect(seen.map((rows) => rows.length)).toEqual([21, 10, 10, 10, 10, 10, 10])
  for (const first of [1, 3, 5]) expect(new Set([...seen[first], ...seen[first + 1]]).size).toBe(20)
  expect(new Set(seen.map(String)).size).toBe(7)
  expect(result.stability).toMatchObject({ subsamples: 6, rowsPerSubsample: 10 })
})

test('frequencies are the shares of the subsamples, under any column name', async () => {
  const selector = selectorOf((data) => ({
    selected: rowsOf(data).includes(0) ? ['__proto__', 'half'] : ['__proto__'],
  }))
  const data = numbered(20, ['never', 'half', '__proto__'])
  const result = await stability({ selector, subsamples: 10 }).select(data)
  expect(JSON.stringify(result.frequencies)).toBe('{"never":0,"half":0.5,"__proto__":1}')
  expect(result.stability).toMatchObject({ stable: ['__proto__'], meanSelected: 1.5 })
})

test('the Selection of all the rows is kept as the same seed would give it alone', async () => {
  const selector = selectorOf((_, { seed }) => ({ selected: ['b'], model: seed, summary: 'One.' }))
  const result = await stability({ selector, subsamples: 2 }).select(numbered(8), { seed: 7 })
  expect(result).toMatchObject(await selector.select(numbered(8), { seed: 7 }))
  expect(JSON.parse(JSON.stringify(result))).toEqual(result)
})

test('the relevant variables are stable, and false ones stay within the bound', async () => {
  let falseCount = 0
  let bound = 0
  for (let seed = 1; seed <= 30; seed++) {
    const selector = stability({ selector: strongest(5), subsamples: 20, threshold: 0.8 })
    const result = (await selector.select(regression(seed), { seed })).stability
    expect(result.stable).toEqual(expect.arrayContaining(['x1', 'x2']))
    falseCount += result.stable.length - 2
    bound += result.bound.unimodal
  }
  expect(falseCount).toBeLessThan(bound)
})

test('an Executor that rebuilds the selector from its Spec, in any order, gives the same result', async () => {
  const catalog = createCatalog([stabilityModule, { selectors: { top: () => strongest(4) } }])
  const executor = {
    async run({ task, input, jobs }) {
      const results = []
      for (const { args, seed } of jobs.toReversed()) {
        const sent = catalog.revive(structuredClone(replaceWithSpecs(args)))
        results.unshift(await catalog.task(task.name).run(structuredClone(input), sent, { seed }))
      }
      return results
    },
  }
  const selector = catalog.selector('stability', {
    selector: catalog.selector('top'),
    subsamples: 8,
  })
  const inline = await selector.select(regression(1), { seed: 3 })
  expect(await selector.select(regression(1), { seed: 3, executor })).toEqual(inline)
  expect(await selector.select(regression(1), { seed: 4 })).not.toEqual(inline)
})

test('progress rises to 1, and an abort stops the refits', async () => {
  const fractions = []
  const selector = stability({ selector: strongest(1), subsamples: 10 })
  await selector.select(numbered(8), { onProgress: ({ fraction }) => fractions.push(fraction) })
  expect(fractions).toEqual(fractions.toSorted())
  expect(fractions.at(-1)).toBeCloseTo(1, 12)
  const controller = new AbortController()
  const context = { signal: controller.signal, onProgress: () => controller.abort() }
  await expect(selector.select(numbered(8), context)).rejects.toMatchObject({ name: 'AbortError' })
})

describe('a selector that throws on subsamples', () => {
  const run = (error, isFatal) => {
    const selector = selectorOf((data) => {
      if (isFatal(rowsOf(data))) throw error
      return { selected: ['a'] }
    })
    return stability({ selector, subsamples: 10 }).select(numbered(20))
  }
  const lacksFirstRow = (rows) => !rows.includes(0)

  test('has its refusals counted, reported and taken as empty selections', async () => {
    const result = await run(new InputError('y is constant.'), lacksFirstRow)
    expect([result.stability.refused, result.frequencies.a]).toEqual([5, 0.5])
    expect(result.warnings).toEqual([
      { code: 'subsamples-refused', message: expect.stringMatching(/5 of 10.*y is constant/) },
    ])
  })

  test('is an error, with its cause, if it refuses them all', async () => {
    const refusing = run(new InputError('Too few rows.'), (rows) => rows.length < 20)
    await expect(refusing).rejects.toThrow(/every subsample of 10 rows. Too few rows/)
  })

  test('is not excused a fault of its own', async () => {
    await expect(run(new TypeError('a bug'), lacksFirstRow)).rejects.toThrow('a bug')
  })
})

describe('groups', () => {
  /** Labels each row by `groupOf`, from 0, with the labels shuffled anew for each subsample. */
  async function clustersOf(groupOf, rowCount = 90) {
    const selector = selectorOf((data, { seed = 0 }) => {
      const isFull = data.rowCount === rowCount
      const found = rowsOf(data).map((row) => groupOf(row, isFull))
      const kinds = [...new Set(found)].filter((kind) => kind !== null).sort()
      const order = isFull ? kinds : createRandom(seed).shuffle(kinds)
      const labels = found.map((kind) => (kind === null ? null : order.indexOf(kind) + 1))
      const memberships = order.map((_, k) => labels.map((label) => label && +(label === k + 1)))
      return { groups: { labels, memberships } }
    })
    const result = await stability({ selector, subsamples: 40 }).select(numbered(rowCount))
    return result.stability.clusters
  }

  test('are matched whatever their labels, without the rows left out', async () => {
    expect(await clustersOf((row) => (row < 3 ? null : row % 3))).toEqual({
      count: 3,
      share: 1,
      counts: [{ count: 3, share: 1 }],
      groups: [1, 2, 3].map((label) => ({ label, size: 29, jaccard: 1, recovered: 1 })),
    })
  })

  test('that merge in the subsamples are unstable, and leave the others alone', async () => {
    const { share, counts, groups } = await clustersOf((row, isFull) =>
      isFull ? row % 3 : Math.min(1, row % 3),
    )
    expect([share, counts]).toEqual([0, [{ count: 2, share: 1 }]])
    expect(groups[0]).toMatchObject({ jaccard: 1, recovered: 1 })
    // The merged group goes to the larger of its two parts, which is a little over half of it.
    expect(groups[1].jaccard + groups[2].jaccard).toBeCloseTo(0.55, 1)
    expect(groups[1].recovered + groups[2].recovered).toBe(0)
  })

  test('are judged only on the subsamples that hold some of their rows', async () => {
    const { share, groups } = await clustersOf((row) => (row === 0 ? 1 : 0))
    expect([share, groups[1].jaccard]).toEqual([0.5, 1])
  })
})

test.each([
  [0.6, 0.4 / 0.2, 0.4 / 0.38],
  [0.595, 0.4 / 0.19, 0.4 / 0.38],
  [0.9, 0.4 / 0.8, (0.4 * 0.44) / 1.02],
])('the bounds at a threshold of %f are the published ones', (threshold, general, unimodal) => {
  const bound = falseSelectionBound({
    predictors: 1000,
    meanSelected: 20,
    threshold,
    subsamples: 100,
  })
  expect(bound.general).toBeCloseTo(general, 12)
  expect(bound.unimodal).toBeCloseTo(unimodal, 12)
})

test('the unimodal bound is withheld outside its range', () => {
  const settings = { predictors: 10, meanSelected: 2, threshold: 0.6, subsamples: 100 }
  expect(falseSelectionBound({ ...settings, meanSelected: 6 }).unimodal).toBeNull()
  expect(falseSelectionBound({ ...settings, subsamples: 10 }).unimodal).toBeNull()
})

test.each([
  [{ selector: undefined }, /needs the option "selector"/],
  [{ subsamples: 1 }, /subsamples must be/],
  [{ threshold: 0.5 }, /threshold must be/],
  [{ subsample: 10 }, /Did you mean "subsamples"/],
])('a bad option is refused by name (%#)', (options, message) => {
  expect(() => stability({ selector: strongest(1), ...options })).toThrow(message)
})

test('an input that cannot be halved is refused', async () => {
  const { select } = stability({ selector: strongest(1) })
  await expect(select({ coefficients: [1] })).rejects.toThrow(/Give the data as/)
  await expect(select({ x: [1], y: [1] })).rejects.toThrow(/at least 2 rows/)
})

test("a bare selector's subsamples hold whole subjects", async () => {
  const rows = Array.from({ length: 40 }, (_, row) => row)
  const sizes = new Set()
  const selector = {
    select({ subject, rowCount }) {
      sizes.add(`${new Set(subject.values).size} in ${rowCount}`)
      return { selected: [] }
    },
  }
  await stability({ selector }).select({ x: rows, y: rows, subject: rows.map((row) => row % 10) })
  expect([...sizes]).toEqual(['10 in 40', '5 in 20'])
})

test('the summary says when half the rows select far less than all of them', async () => {
  const selector = selectorOf(({ rowCount }) => ({ selected: rowCount < 8 ? [] : ['a', 'b'] }))
  const result = await stability({ selector, subsamples: 4 }).select(numbered(8))
  expect(result.stability.summary).toMatch(/^No variable .* 0 variables on average, against 2/)
})
