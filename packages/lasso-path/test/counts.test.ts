import { createRandom } from '@vs/core'
import { range } from '@vs/core/numeric'
import { describe, expect, test } from 'vitest'
import { crossValidate, lasso, lassoPath, loadModel, predict } from '../src'

describe('a response of counts', () => {
  const random = createRandom(1, 'counts')
  const a = range(300).map(() => random.normal())
  const y = a.map((value) => Math.floor(Math.exp(1 + value + 0.3 * random.normal())))
  const far = { a: [0, 12] }

  test.each(['criterion', 'min'])(
    'is never predicted beyond the greatest, under %s',
    async (rule) => {
      const { model } = await lasso({ rule }).select({ x: { a }, y })
      const { predictions, intervals } = predict(loadModel(JSON.stringify(model)), far)
      expect(Math.abs(Math.log(predictions.y[0] / Math.E))).toBeLessThan(0.4)
      expect(predictions.y[1]).toBeCloseTo(Math.max(...y), 6)
      expect(intervals.lower.y[1]).toBeLessThan(predictions.y[1])
    },
  )

  test('follows the link all the way if its family was asked for', async () => {
    const { model } = await lasso({ family: 'poisson' }).select({ x: { a }, y })
    expect(predict(model, far).predictions.y[1]).toBeGreaterThan(10 * Math.max(...y))
  })

  test('refuses an exposure in place of its logarithm', () => {
    const offset = range(300).map((row) => 10 + row)
    expect(() => lassoPath({ x: { a }, y, offset }, { family: 'poisson' })).toThrow(
      /runs from 10 to 309.*logarithm of an exposure/,
    )
  })
})

describe('a table of counts is resampled as the rows that it stands for', () => {
  // The chance of "yes" is 0.7 under the drug, and 0.3 without.
  const cells = range(12).map((cell) => {
    const [drug, answer] = [cell % 2, (cell >> 1) % 2]
    return {
      id: cell,
      drug,
      site: 'abc'[cell >> 2],
      answer: answer ? 'yes' : 'no',
      n: drug === answer ? 70 : 30,
    }
  })
  const table = { data: cells, response: 'answer', weights: 'n', weightKind: 'counts' }

  test('in choosing lambda', async () => {
    const { selected, crossValidation } = await lasso({ rule: '1se' }).select(table)
    const deviance = -2 * (0.7 * Math.log(0.7) + 0.3 * Math.log(0.3))
    expect(selected).toEqual(['drug'])
    expect(crossValidation.errors[crossValidation.best]).toBeCloseTo(deviance, 1)
  })

  test('in validation', async () => {
    const [{ error }, mean] = (await crossValidate(lasso(), table)).methods
    expect(error).toBeCloseTo(Math.sqrt(0.7 * 0.3), 1.5)
    expect(mean.error).toBeCloseTo(0.5, 2)
  })
})
