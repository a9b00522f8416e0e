import { createRandom, type Dataset, fromXY } from '@vs/core'

export interface Design {
  readonly rows: number
  readonly predictors: number
  /** The first few predictors have a coefficient of 1. */
  readonly relevant: number
  /** The correlation of every pair of predictors, or with `chained` of neighbours. */
  readonly correlation: number
  readonly chained?: boolean
}

export function simulateRegression(design: Design, seed: number): Dataset {
  const { rows, predictors, relevant, correlation, chained } = design
  const { normal } = createRandom(seed, 'regression')
  const loading = chained ? correlation : Math.sqrt(correlation)
  const x = Array.from({ length: rows }, () => {
    let shared = normal()
    return Array.from({ length: predictors }, () => {
      const value = loading * shared + Math.sqrt(1 - loading ** 2) * normal()
      if (chained) shared = value
      return value
    })
  })
  const y = x.map((row) => row.slice(0, relevant).reduce((a, b) => a + b, normal()))
  return fromXY(x, y)
}
