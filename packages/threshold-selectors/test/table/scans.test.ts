import { inlineExecutor, toDataset } from '@vs/core'
import { range } from '@vs/core/numeric'
import { Workspace } from '@vs/kernels'
import { expect, test } from 'vitest'
import { Terms } from '../../src/table/fit/terms'
import { crossings, subsets } from '../../src/table/lists'
import { toProblem } from '../../src/table/problem/problem'
import { farScanTask, screenFar } from '../../src/table/screen/far'
import { FAR } from '../../src/table/screen/kinds'
import { Screen } from '../../src/table/screen/screen'
import { boundOf, mostPromising } from '../../src/table/screen/shortlist'
import { Examiner } from '../../src/table/search/examiner'
import { Level } from '../../src/table/search/level'
import { records } from './helpers'

function examine(table) {
  const { predictors, responses, table: coded } = toProblem(toDataset(table, { response: 'y' }))
  const screen = Screen.of(coded)
  const terms = new Terms(predictors, screen.bases, 1, (capacity) => new Workspace(capacity))
  return new Examiner(screen, terms, responses, new Level({ alpha: 0.05 }))
}
const scoresOf = (examiner, members) =>
  examiner.withFit({ members, refinements: [] }, [], (fit) =>
    fit.scores.map((score) => score.slice()),
  )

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
      .map((columns) => ({
        columns,
        bound: boundOf(...energyOf(columns, onlyLast.kinds[0].depth)),
      }))
      .sort((a, b) => a.bound - b.bound)

    const scan = examiner.scanOf(onlyLast, members, Infinity)
    const found = await screenFar(examiner.screen.table, scan, [score], {})
    expect(found[0].columns).toEqual(expected[0].columns)
    found.forEach(({ bound, logPenalty }, k) => {
      expect(bound - logPenalty).toBeCloseTo(expected[k].bound, 1)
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
    return mostPromising((await inlineExecutor.run({ task: farScanTask, input, jobs })).flat())
  }
  const { table } = examiner.screen
  const whole = await run(table, 1)
  expect(whole).toHaveLength(40)
  expect(await run(structuredClone(table), 3)).toEqual(whole)
})
