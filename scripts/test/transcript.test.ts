import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatTranscript, matches, parseTranscript, refresh } from '../transcript'

test('a transcript is read and written back, with its continued lines', () => {
  const text = '$ vs a \\\n  --b\none\n\n…\n$ vs c\n'
  expect(parseTranscript(text)[0]).toEqual({ command: 'vs a \\\n  --b', shown: ['one', '', '…'] })
  expect(formatTranscript(parseTranscript(text))).toBe(text)
})

test('only timings and skipped lines may differ', () => {
  const printed = ['2 groups in 0.31 s', 'b', 'c']
  expect(matches(['2 groups in 4 s', '…', 'c'], printed)).toBe(true)
  expect(matches(['3 groups in 0.31 s', '…'], printed)).toBe(false)
  expect(matches(['…', 'b'], printed)).toBe(false)
  expect(matches([], printed)).toBe(false)
})

test('a refreshed transcript follows its lines to where they moved, and always matches', () => {
  expect(refresh(['…', 'weight 1', '…'], ['a', 'b', 'weight 2', 'c'])).toEqual([
    '…',
    'weight 2',
    '…',
  ])
  const lines = (...kinds) => fc.array(fc.constantFrom(...kinds), { maxLength: 7 })
  const holds = (shown, printed) => matches(refresh(shown, printed), printed)
  fc.assert(fc.property(lines('a', 'b', '…'), lines('a', 'b', 'c'), holds), {
    seed: 1,
    numRuns: 2000,
  })
})
