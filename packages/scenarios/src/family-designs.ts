/** Mixtures of counts, classes, cut-off numbers and subjects, each with its truth. */
import { createRandom, type Random, type XY } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { poisson } from './tables-columns'

const PREDICTORS = 8
const { exp, log } = Math

/** One row's predictors, its group, and what its subject brings. */
interface Row {
  readonly x: readonly number[]
  readonly group: number
  readonly random: Random
  /** A standard normal that a subject's rows share. */
  readonly own: number
}

interface Design {
  /** Each group's share. */
  readonly shares: readonly number[]
  readonly relevant: readonly string[]
  /** The least and the most rows of a subject. x1 is then the visit, from 0. */
  readonly visits?: readonly [number, number]
  readonly trials?: number
  response(row: Row): number | string
}

const chance = (random: Random, eta: number) => Number(random.uniform() < 1 / (1 + exp(-eta)))
/** A gamma of shape 2 and mean 1. */
const frailty = (random: Random) => -log((1 - random.uniform()) * (1 - random.uniform())) / 2
const one = (response: Design['response']): Design => ({
  shares: [1],
  relevant: ['x1', 'x2'],
  response,
})
const two = (response: Design['response']): Design => ({ ...one(response), shares: [0.6, 0.4] })
const line = ([a, b]: readonly number[]) => 0.5 * a - 0.4 * b

/** Each class's intercept and slope, the deviation of the subjects' intercepts, and that of the noise. */
const TRAJECTORIES = {
  lines: [
    [10, 0],
    [9, 0.9],
    [12, -0.7],
  ],
  between: 1,
  within: 1,
}

export const FAMILY_DESIGNS = {
  poisson: one(({ x, random }) => poisson(random, exp(1 + line(x)))),
  'negative-binomial': one(({ x, random }) =>
    poisson(random, frailty(random) * exp(1.5 + line(x))),
  ),
  'excess-zeros': one(({ x, random }) => chance(random, 1) * poisson(random, exp(1.5 + line(x)))),
  logistic: one(({ x, random }) => (chance(random, 2.5 * line(x)) ? 'yes' : 'no')),
  multinomial: one(({ x, random }) => {
    const utilities = [0, 1.5 * x[0], 1.5 * x[1]].map((eta) => eta - log(-log(random.uniform())))
    return 'abc'[utilities.indexOf(Math.max(...utilities))]
  }),
  censored: one(({ x, random }) => Math.max(0, 0.5 + 2 * line(x) + random.normal())),
  spending: one(({ x, random }) => Math.max(0, 0.5 + 2 * line(x) + random.normal()) ** 2),
  rating: one(({ x, random }) =>
    Math.min(5, Math.max(1, Math.round(3.5 + 2 * line(x) + 0.7 * random.normal()))),
  ),
  'two-poisson': two(({ x, group, random }) =>
    poisson(random, exp(group ? 3 - 0.4 * x[0] + 0.3 * x[1] : 1 + 0.5 * x[0] + 0.3 * x[1])),
  ),
  'two-binomial': {
    ...two(({ x, group, random }) =>
      sum(
        range(20).map(() => chance(random, group ? 1 - x[0] + 0.5 * x[1] : -1 + x[0] + 0.5 * x[1])),
      ),
    ),
    trials: 20,
  },
  'two-censored': two(({ x, group, random }) =>
    Math.max(0, (group ? 4 - 2 * x[0] : 0.5 + x[0]) + x[1] + 0.5 * random.normal()),
  ),
  'related-rows': {
    ...one(({ x, own, random }) => 0.3 * x[0] + x[1] + 2 * own + random.normal()),
    visits: [4, 7],
  },
  'related-counts': {
    ...one(({ x, own, random }) => poisson(random, exp(0.15 * x[0] + 0.4 * x[1] + 0.7 * own))),
    visits: [4, 7],
  },
  trajectories: {
    shares: [0.4, 0.35, 0.25],
    relevant: ['x1'],
    visits: [4, 7],
    response({ x, group, own, random }) {
      const { lines, between, within } = TRAJECTORIES
      return lines[group][0] + lines[group][1] * x[0] + between * own + within * random.normal()
    },
  },
  'binary-trajectories': {
    ...two(({ x, group, random }) =>
      chance(random, (group ? 2 - 0.6 * x[0] : -2 + 0.6 * x[0]) + x[1]),
    ),
    visits: [6, 10],
  },
} satisfies Record<string, Design>

export type FamilyDesignName = keyof typeof FAMILY_DESIGNS

/** `units` rows, or subjects if the design has them. `labels` has one for each row, from 1. */
export function simulateFamily(
  name: FamilyDesignName,
  units: number,
  seed: number,
  visits?: readonly [number, number],
) {
  const design: Design = FAMILY_DESIGNS[name]
  const [least, most] = visits ?? design.visits ?? [1, 1]
  const random = createRandom(seed, name)
  const x = range(PREDICTORS).map((): number[] => [])
  const [y, subject, labels]: [(number | string)[], number[], number[]] = [[], [], []]
  for (const unit of range(units)) {
    const draw = random.uniform()
    const group = design.shares.findIndex((_, k) => draw < sum(design.shares.slice(0, k + 1)))
    const own = random.normal()
    for (const visit of range(least + random.integer(most - least + 1))) {
      const row = x.map(
        (column, j) => column[column.push(j === 0 && most > 1 ? visit : random.normal()) - 1],
      )
      y.push(design.response({ x: row, group, random, own }))
      subject.push(unit + 1)
      labels.push(group + 1)
    }
  }
  const { trials, shares, relevant } = design
  const data = {
    x: Object.fromEntries(x.map((column, j) => [`x${j + 1}`, column])),
    y: { y },
    ...(most > 1 && { subject }),
    ...(trials && { trials: y.map(() => trials) }),
  } satisfies XY
  return { data, labels, groups: shares.length, relevant }
}

/** The labels that the true parameters give to simulated trajectories. */
export function bestTrajectoryLabels({
  x,
  y: { y },
  subject = [],
}: ReturnType<typeof simulateFamily>['data']): number[] {
  const { lines, between, within } = TRAJECTORIES
  const rowsOf = new Map<number, number[]>()
  for (const [row, id] of subject.entries()) if (!rowsOf.get(id)?.push(row)) rowsOf.set(id, [row])
  return [...rowsOf.values()].flatMap((rows) => {
    const scores = lines.map(([intercept, slope], k) => {
      const residuals = rows.map((row) => Number(y[row]) - intercept - slope * x.x1[row])
      const common = (between * sum(residuals)) ** 2 / (within ** 2 + rows.length * between ** 2)
      return (
        log(FAMILY_DESIGNS.trajectories.shares[k]) -
        (sum(residuals.map((each) => each * each)) - common) / (2 * within ** 2)
      )
    })
    return rows.map(() => scores.indexOf(Math.max(...scores)) + 1)
  })
}
