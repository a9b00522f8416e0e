import { inlineExecutor, toDataset } from '@vs/core'
import { range } from '@vs/core/numeric'
import { logBetaTail } from '@vs/core/tails'
import { Workspace } from '@vs/kernels'
import { expect, test } from 'vitest'
import { testBlock } from '../../src/table/block-test'
import { Examiner } from '../../src/table/examiner'
import { FAR, SINGLES } from '../../src/table/families'
import { farScanTask, screenFar } from '../../src/table/far'
import { crossings, subsets } from '../../src/table/lists'
import { toProblem } from '../../src/table/problem'
import { hopeOf, mostHopeful } from '../../src/table/shortlist'
import { records } from './helpers'

const examine = (table) =>
  new Examiner(
    toProblem(toDataset(table, { response: 'y' })),
    0.05,
    (capacity) => new Workspace(capacity),
  )
const scoresOf = (examiner, members) =>
  examiner.withFit(members, (fit) => fit.scores.map((score) => score.slice()))
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length

test('for a binary response and one text column, the plain test is the one-way analysis of variance', () => {
  const table = records(90, 0, (_, random, row) => ({
    group: 'abc'[row % 3],
    y: Number(random.uniform() < 0.2 + 0.25 * (row % 3)),
  }))
  const overall = mean(table.map(({ y }) => y))
  const means = [...'abc'].map((level) =>
    mean(table.filter(({ group }) => group === level).map(({ y }) => y)),
  )
  const explained = mean(means.map((each) => (each - overall) ** 2)) / (overall * (1 - overall))

  const examiner = examine(table)
  const block = { family: SINGLES, columns: [0], depth: 1, response: 0 }
  const { plain, guarded } = examiner.withFit([], (fit) => testBlock(examiner.screen, fit, block))
  expect(plain).toBeCloseTo(logBetaTail(explained, 2 / 2, 87 / 2), 5)
  expect(guarded).toBeGreaterThanOrEqual(plain)
})

test.each(FAR)(
  'the tiled scan of $name keeps the blocks that brute force ranks first',
  async (family) => {
    const table = records(60, family.outside + family.members === 3 ? 22 : 14, (_, random) => ({
      coin: random.integer(2),
      text: 'abcd'[random.integer(4)],
      y: random.normal(),
    }))
    const examiner = examine(table)
    const { bases } = examiner.screen
    const members = [3]
    const [score] = scoresOf(examiner, members)
    const energyOf = (columns, depth) => {
      const widths = columns.map((j) => examiner.screen.functions(j, depth, columns.length).length)
      const sums = crossings(widths.map(range)).map((indices) =>
        score.reduce(
          (sum, e, row) =>
            sum +
            columns.reduce(
              (all, j, k) => all * bases[j].functions[indices[k]][bases[j].cells[row]],
              e,
            ),
          0,
        ),
      )
      return [sums.reduce((sum, each) => sum + each ** 2 / 60, 0), sums.length]
    }
    const onlyLast = { ...family, kinds: family.kinds.slice(-1) }
    const outside = range(bases.length).filter((j) => j !== 3)
    const expected = subsets(outside, family.outside)
      .map((columns) => [...members.slice(0, family.members), ...columns])
      .map((columns) => ({ columns, hope: hopeOf(...energyOf(columns, onlyLast.kinds[0].depth)) }))
      .sort((a, b) => a.hope - b.hope)

    const scan = examiner.scanOf(onlyLast, members, Infinity)
    const found = await screenFar(examiner.problem.table, scan, [score], {}, () => {})
    expect(found[0].columns).toEqual(expected[0].columns)
    found.forEach(({ hope, logPenalty }, k) => {
      expect(hope - logPenalty).toBeCloseTo(expected[k].hope, 1)
    })
  },
)

test('a pair scan cut into tasks, run on a copy of the table, finds what one task finds', async () => {
  const examiner = examine(records(40, 300, (_, random) => ({ y: random.normal() })))
  const common = {
    scan: examiner.scanOf(FAR[0], [], Infinity),
    scores: scoresOf(examiner, []),
    thinning: 1,
  }
  const run = async (input, parts) => {
    const jobs = range(parts).map((part) => ({ args: { ...common, part, parts }, seed: 0 }))
    return mostHopeful((await inlineExecutor.run({ task: farScanTask, input, jobs })).flat())
  }
  const { table } = examiner.problem
  const whole = await run(table, 1)
  expect(whole).toHaveLength(40)
  expect(await run(structuredClone(table), 3)).toEqual(whole)
})
