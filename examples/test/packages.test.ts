import { expect, onTestFinished, test, vi } from 'vitest'

test.each([
  ['lasso-path', /Selected: .*Weight_in_lbs.*would gain \d\.\d mpg/s],
  ['threshold-selectors', /Weight_in_lbs: /],
  ['mixreg-em', /Rand index\): 0\.[6-9]/],
  ['slope-heuristic', /chooses \d\d? bins/],
  ['sequence-model', /variance of 0\.25.*Selected: x3, x40/s],
  ['lower-bounds', /^Impossible/],
])('the example of %s runs and finds what it sets out to', async (name, expected) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {})
  onTestFinished(() => log.mockRestore())
  await import(`../packages/${name}.ts`)
  expect(log.mock.calls.join('\n')).toMatch(expected)
})
