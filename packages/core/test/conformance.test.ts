import { createSpec, InputError, runTasks } from '@vs/core'
import { criterionChecks, selectorChecks } from '@vs/core/conformance'
import { describe, expect, test } from 'vitest'

async function failures(checks) {
  const failed = []
  for (const { id, run } of checks) await run().catch(() => failed.push(id))
  return failed
}

/** A sound selector, but for what `quirk` does or adds to its result. */
const selectorWith =
  (quirk, extras = () => ({})) =>
  (options) => ({
    ...extras(options),
    async select(data, context) {
      context.signal?.throwIfAborted()
      if (data.rowCount < 2 || data.predictors.length === 0) throw new InputError('Too small.')
      return { selected: ['x2'], ...(await quirk(data, context, options)) }
    },
  })

describe('selectorChecks', () => {
  test('passes a sound selector', async () => {
    expect(await failures(selectorChecks(selectorWith(() => ({}))))).toEqual([])
  })

  const count = { name: 'count', run: (input) => input.calls++ }
  const isLarge = ({ values }) => values[5] > 100

  test.each([
    ['inputs-untouched', (data) => void data.responses[0].values.sort()],
    ['column-order', (data) => ({ selected: [data.predictorNames[0]] })],
    ['units', (data) => ({ selected: data.predictors.some(isLarge) ? ['x1'] : [] })],
    ['bad-input', (data) => ({ model: data.responses[0].values[0] })],
    [
      'executor',
      async (_, context) => ({ model: await runTasks(context, count, { calls: 0 }, [0, 1]) }),
    ],
    [
      'abort',
      (_, { onProgress }) => {
        for (let step = 0; step < 10; step++) onProgress?.({ fraction: step / 10, stage: 'on' })
      },
    ],
  ])('fails only "%s" for a selector with that fault', async (id, quirk) => {
    expect(await failures(selectorChecks(selectorWith(quirk)))).toEqual([id])
  })

  test.each([
    ['result', () => ({ selected: ['nobody'] }), /not predictors: nobody/],
    ['determinism', () => ({ model: Math.random() }), /second call/],
    ['serialisable', () => ({ model: { b: new Float64Array(1) } }), /model.b is a Float64Array/],
    ['serialisable', () => ({ model: [1, Infinity] }), /model.1 is Infinity/],
    ['bad-input', (data) => data.predictors[0].levels?.nothing.here, /categorical.*TypeError/],
  ])('says what it saw when "%s" fails', async (id, quirk, message) => {
    const check = selectorChecks(selectorWith(quirk)).find((each) => each.id === id)
    await expect(check.run()).rejects.toThrow(message)
  })

  test('fails "abort" for a selector that never reads its signal', async () => {
    const deaf = () => ({ select: () => ({ selected: [] }) })
    expect(await failures(selectorChecks(deaf))).toEqual(['abort'])
  })

  test('fails "spec" for a Spec that leaves out an option', async () => {
    const forgetful = selectorWith(
      (_data, _context, { size = 0 }) => ({ model: size }),
      () => ({ spec: createSpec('forgetful') }),
    )
    expect(await failures(selectorChecks(forgetful, { options: { size: 2 } }))).toEqual(['spec'])
  })
})

describe('criterionChecks', () => {
  const lowest = (candidates, scores) => candidates[scores.indexOf(Math.min(...scores))].id
  /** A sound criterion, but for what `quirk` does or adds to its choice. */
  const criterionWith = (quirk) => () => ({
    choose(candidates) {
      const scores = candidates.map(({ dimension, logLikelihood }) => 3 * dimension - logLikelihood)
      if (scores.length === 0 || scores.some(Number.isNaN)) throw new InputError('No good.')
      return { id: lowest(candidates, scores), ...quirk(candidates, scores) }
    },
  })

  test('passes a sound criterion', async () => {
    expect(await failures(criterionChecks(criterionWith((_, scores) => ({ scores }))))).toEqual([])
  })

  test.each([
    ['determinism', () => ({ diagnostics: { luck: Math.random() } })],
    ['inputs-untouched', (candidates) => void Object.assign(candidates[0], { seen: true })],
    ['scores', (_, scores) => ({ scores: scores.map((score) => -score) })],
    ['candidate-order', (candidates) => ({ id: candidates[0].id })],
    [
      'units',
      (all) => ({
        id: lowest(
          all,
          all.map((each) => Math.abs(each.logLikelihood)),
        ),
      }),
    ],
    ['bad-input', (candidates) => ({ diagnostics: { second: candidates[1].id } })],
  ])('fails only "%s" for a criterion with that fault', async (id, quirk) => {
    expect(await failures(criterionChecks(criterionWith(quirk)))).toEqual([id])
  })
})
