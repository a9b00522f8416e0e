import type { Column, Random } from '@vs/core'

/** Draws the predictors of a table, which are named later. */
export type DrawColumns = (rows: number, count: number, random: Random) => Omit<Column, 'name'>[]

/** Independent columns; `draw` is given the column's position, from 0. */
export const independent =
  (draw: (random: Random, position: number) => number): DrawColumns =>
  (rows, count, random) =>
    Array.from({ length: count }, (_, position) => ({
      values: new Float64Array(rows).map(() => draw(random, position)),
    }))

export const uniform = (from = 0, to = 1) =>
  independent((random) => from + (to - from) * random.uniform())

/** Standard normal columns with correlation ρ^|i − j|. */
export const autoregressive =
  (rho: number): DrawColumns =>
  (rows, count, random) => {
    const columns = independent(() => random.normal())(rows, count, random)
    for (let j = 1; j < count; j++) {
      const before = columns[j - 1].values
      columns[j].values.forEach((fresh, row, values) => {
        values[row] = rho * before[row] + Math.sqrt(1 - rho * rho) * fresh
      })
    }
    return columns
  }

export const bernoulli = (random: Random, chance: number) => Number(random.uniform() < chance)

/** Student's t with a whole number of degrees of freedom. */
export function student(random: Random, degrees: number): number {
  let squares = 0
  for (let i = 0; i < degrees; i++) squares += random.normal() ** 2
  return random.normal() / Math.sqrt(squares / degrees)
}

export function poisson(random: Random, mean: number): number {
  let count = 0
  for (let time = 0; ; count++) {
    time -= Math.log(1 - random.uniform())
    if (time > mean) return count
  }
}

/** Fifteen columns each of lognormal, Bernoulli(0.2), Poisson(2) and uniform on 0, …, 5. */
export const mixed = independent((random, position) => {
  const kind = Math.floor(position / 15) % 4
  if (kind === 0) return Math.exp(random.normal())
  if (kind === 1) return bernoulli(random, 0.2)
  return kind === 2 ? poisson(random, 2) : random.integer(6)
})

/** Independent normal columns, but the third is a noisy sum of the first two. */
export const withProxy: DrawColumns = (rows, count, random) => {
  const columns = autoregressive(0)(rows, count, random)
  const [first, second, third] = columns.map(({ values }) => values)
  third.set(third.map((noise, row) => (first[row] + second[row]) / Math.SQRT2 + 0.4 * noise))
  return columns
}

/** Uniform columns, with every other one as text of 3 to 20 levels, the later levels rarer. */
export const halfText: DrawColumns = (rows, count, random) =>
  uniform()(rows, count, random).map(({ values }, position) => {
    if (position % 2 === 1) return { values }
    const size = [6, 3, 20, 10][(position / 2) % 4]
    return {
      values: values.map((u) => Math.floor(size * u ** 1.5)),
      levels: [...'abcdefghijklmnopqrst'].slice(0, size),
    }
  })
