import { createRandom } from '@vs/core'
import { inner, range } from '@vs/core/numeric'
import { findRelatedRows, learnWhitening } from '@vs/design'
import { expect, test } from 'vitest'

const random = createRandom(1)
const noise = (length) => Float64Array.from({ length }, random.normal)
const column = (name, values, more = {}) => ({ name, values: Float64Array.from(values), ...more })
const correlationAt = (values, lag) => inner(values.subarray(lag), values) / inner(values, values)

function series(length, coefficients) {
  const values = noise(length)
  for (let t = 0; t < length; t++)
    for (const [k, phi] of coefficients.entries()) values[t] += phi * (values[t - 1 - k] ?? 0)
  return values
}

function clustered(subjects, size, deviation) {
  const effects = noise(subjects)
  const ids = range(subjects * size).map((row) => row % subjects)
  return { ids, values: noise(ids.length).map((e, row) => e + deviation * effects[ids[row]]) }
}

test.each([
  ['a random walk', [1]],
  ['a weekly rhythm', [0.2, 0, 0, 0, 0, 0, 0.7]],
])('whitening leaves %s uncorrelated', (_, coefficients) => {
  const values = series(2000, coefficients)
  learnWhitening({ time: column('t', range(2000)) }, [values]).apply(values)
  const mean = values.reduce((total, value) => total + value) / 2000
  const centred = values.map((value) => value - mean)
  for (const lag of [1, 2, 7]) expect(Math.abs(correlationAt(centred, lag))).toBeLessThan(0.1)
})

test("whitening leaves a subject's rows uncorrelated, and measures their correlation", () => {
  const { ids, values } = clustered(500, 4, 2)
  const whitening = learnWhitening({ subject: column('id', ids) }, [values])
  expect(whitening.correlation).toBeCloseTo(0.8, 1)
  whitening.apply(values)
  expect(Math.abs(correlationAt(values, 500))).toBeLessThan(0.1)
})

test.each(['subject', 'time'])('the transpose is the adjoint, by %s', (role) => {
  const moments = range(200).map(() => random.integer(60))
  const walk = series(60, [0.9])
  const residuals = noise(200).map((e, row) => e + walk[moments[row]])
  const whitening = learnWhitening({ [role]: column('t', moments) }, [residuals])
  const [a, b] = [noise(200), noise(200)]
  const [mapped, transposed] = [a.slice(), b.slice()]
  whitening.apply(mapped)
  whitening.applyTransposed(transposed)
  expect(inner(mapped, b)).toBeCloseTo(inner(a, transposed), 9)
})

test('residuals call for a date or an identifier only if they are related', () => {
  const dates = { identifiers: [column('day', range(200), { isDate: true })], warnings: [] }
  expect(findRelatedRows(dates, [series(200, [0.7])]).role).toBe('time')
  const { ids, values } = clustered(40, 5, 1)
  const patients = { identifiers: [column('id', ids)], warnings: [] }
  expect(findRelatedRows(patients, [values]).role).toBe('subject')
  const alarms = range(200).filter((run) =>
    findRelatedRows(run % 2 ? dates : patients, [noise(200)]),
  )
  expect(alarms.length).toBeLessThan(25)
})
