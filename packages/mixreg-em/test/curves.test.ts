import { createRandom } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { adjustedRandIndex } from '@vs/scenarios'
import { describe, expect, it } from 'vitest'
import { lassoAuto, loadModel, predict } from '../src'

const bump = (t, centre, width) => Math.exp(-(((t - centre) / width) ** 2))
const columnsOf = (prefix, curves) =>
  Object.fromEntries(
    curves[0].map((_, t) => [`${prefix}${t + 1}`, curves.map((curve) => curve[t])]),
  )

/** Spectra of 60 points, of which those near the 40th give y. */
function spectra(seed, rows) {
  const { normal } = createRandom(seed)
  const curves = range(rows).map(() => range(60).map(() => normal()))
  const y = curves.map(
    (curve) => sum(curve.map((value, t) => value * bump(t + 1, 40, 3))) + 0.3 * normal(),
  )
  return { ...columnsOf('nm', curves), y }
}

/** Two kinds of day of 250 points, whose level follows the heat. */
function days(seed, rows) {
  const { normal } = createRandom(seed)
  const [heat, kinds] = [range(rows).map(normal), range(rows).map((row) => Number(row % 3 === 0))]
  const curves = kinds.map((kind, row) =>
    range(250).map((t) => 10 + heat[row] + 3 * bump(t, kind ? 150 : 80, 25) + 0.2 * normal()),
  )
  return { table: { heat, ...columnsOf('load', curves) }, kinds }
}

describe('curves', () => {
  it('name the stretch of a predictor that matters', async () => {
    const { model, selected, summary } = await lassoAuto({ curves: 'nm*', clusters: 1 }).select({
      data: spectra(1, 200),
      response: 'y',
    })
    expect(selected).toContain('nm40')
    expect(selected.every((name) => Math.abs(Number(name.slice(2)) - 40) <= 5)).toBe(true)
    expect(summary).toMatch(/mostly at nm3\d\.\.nm4\d/)
    const test = spectra(2, 200)
    test.nm40[0] = null
    expect(predict(loadModel(JSON.stringify(model)), test).accuracy.y).toMatchObject({
      rows: 200,
      error: expect.closeTo(0.4, 0.5),
    })
  })

  it('may be responses of any length, and come back on their own axis', async () => {
    const { table, kinds } = days(1, 120)
    const { model, groups, selected } = await lassoAuto({
      curves: 'load*',
      clusters: [1, 3],
    }).select({ data: table, response: 'load*' })
    expect(adjustedRandIndex(groups.labels, kinds)).toBe(1)
    expect(selected).toEqual(['heat'])
    const peaks = model.curves[0].means.map((mean) => mean.indexOf(Math.max(...mean)))
    expect(Math.hypot(peaks[0] - 80, peaks[1] - 150)).toBeLessThan(15)
    const test = days(2, 90)
    const { labels, accuracy, groupPredictions } = predict(
      loadModel(JSON.stringify(model)),
      test.table,
    )
    expect(adjustedRandIndex(labels, test.kinds)).toBe(1)
    expect(groupPredictions[0].load81[0]).toBeCloseTo(13 + test.table.heat[0], 0)
    expect(accuracy.load230.error).toBeLessThan(0.3)
  })

  it.each([
    [{ curves: 'nm1,nm2' }, /2 of the 4 columns/],
    [{ curves: '*' }, /both responses and predictors/],
    [{ curves: ['nm*', 'nm1*'] }, /in another curve/],
    [{ curves: 'nm*', wavelet: 'sym5' }, /wavelet cannot be "sym5"/],
    [{ wavelet: 'haar' }, /no use without curves/],
  ])('refuse %j', async (options, message) => {
    await expect(async () =>
      lassoAuto(options).select({ data: spectra(1, 20), response: 'y' }),
    ).rejects.toThrow(message)
  })
})
