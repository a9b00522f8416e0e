import { createRandom } from '@vs/core'
import { toColumn } from '@vs/core/columns'
import { range } from '@vs/core/numeric'
import { describe, expect, it } from 'vitest'
import { compareGroups, comparisonView } from '../src'

const groupsOf = (shares) => ({
  labels: shares.map((share) => (share === null ? null : share > 0.5 ? 1 : 2)),
  memberships: [shares, shares.map((share) => (share === null ? null : 1 - share))],
})

/** Two groups 1.5 deviations apart, so that a quarter of the labels are wrong. */
function overlapping(seed, rows) {
  const random = createRandom(seed)
  const truth = range(rows).map(() => random.integer(2))
  const shares = truth.map((k) => 1 / (1 + Math.exp(1.5 * (1.5 * k + random.normal() - 0.75))))
  return { random, truth, shares }
}

describe('compareGroups', () => {
  it("gives Pearson's test when the groups are sure", () => {
    const cells = [
      [1, 'a', 30],
      [1, 'b', 10],
      [0, 'a', 15],
      [0, 'b', 25],
      [null, 'b', 9],
    ]
    const rows = cells.flatMap(([share, level, count]) => range(count).map(() => [share, level]))
    const [result] = compareGroups(groupsOf(rows.map(([share]) => share)), {
      kind: rows.map(([, level]) => level),
    })
    expect(result.statistic).toBeCloseTo((80 * (30 * 25 - 10 * 15) ** 2) / (40 * 40 * 45 * 35), 9)
    expect(comparisonView([result]).rows[0]).toEqual(['kind = a', '75%', '38%', '0.00072'])
  })

  it('does not draw the means together when membership is unsure', () => {
    const { random, truth, shares } = overlapping(1, 20_000)
    const age = truth.map((k) => 30 + 10 * k + 5 * random.normal())
    const [{ means, standardErrors }] = compareGroups(groupsOf(shares), { age })[0].estimates
    expect(Math.abs(means[0] - 30)).toBeLessThan(4.5 * standardErrors[0])
    expect(Math.abs(means[1] - 40)).toBeLessThan(0.4)
  })

  it('holds its level when each subject has many rows', () => {
    const ps = range(200).map((seed) => {
      const { random, shares } = overlapping(seed, 60)
      const repeat = (values) => values.flatMap((value) => range(5).map(() => value))
      const table = { age: repeat(shares.map(() => random.normal())) }
      const subject = toColumn('id', repeat(range(60)))
      return compareGroups(groupsOf(repeat(shares)), table, { subject })[0].p
    })
    expect(ps.filter((p) => p < 0.05).length).toBeLessThan(23)
  })

  it('reads a date as a day of the week and a month', () => {
    const date = range(28).map((day) => new Date(Date.UTC(2024, 0, 1 + day)))
    const [day, month] = compareGroups(groupsOf(range(28).map((day) => Number(day % 7 < 5))), {
      date,
    })
    expect(day.estimates[6]).toMatchObject({ level: 'Sunday', means: [0, expect.closeTo(0.5)] })
    expect(month.p).toBe(1)
  })

  it('copes with an empty column, and refuses a table of other rows', () => {
    const groups = groupsOf([1, 0, 1])
    expect(compareGroups(groups, { x: [null, null, null] })[0].estimates[0].means).toEqual([
      null,
      null,
    ])
    expect(() => compareGroups(groups, { x: [1] })).toThrow(/1 rows, and the groups 3/)
  })
})
