import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folder, vs, vsError, vsJson } from './run'

const problem = ['bounds', '--d', 1000, '--relevant', 3, '--kappa', 1, '--smoothness', 2]

test('the JSON gives the best lower bound and both sample sizes', async () => {
  const json = await vsJson(...problem, '--n', 20)
  expect(json).toMatchObject({
    errorLowerBound: expect.closeTo(0.902097, 6),
    verdict: 'impossible',
  })
  expect(json.necessary.n).toBeGreaterThan(20)
  expect(json.sufficient.n).toBeGreaterThan(json.necessary.n)
})

test('the summary opens with the verdict, and the report holds the phase diagram', async () => {
  const { stdout } = await vs(...problem, '--n', 500, '--report', 'bounds.html')
  expect(stdout).toMatch(/^Possible: n = 500/)
  expect(readFileSync(join(folder, 'bounds.html'), 'utf8')).toContain('Phase diagram')
})

test('an undecided size gets no empty bound, and n is explained', async () => {
  const { stdout } = await vs(...problem, '--n', 150)
  expect(stdout).toMatch(/^Undecided.*divided by the variance of the noise/s)
  expect(stdout).not.toMatch(/\b0%/)
})

test.each([
  ['--kappa', 5],
  ['--relevant', 2000],
  ['--d', 10.5],
])('%s %d is refused by name', async (flag, value) => {
  expect(await vsError(...problem, flag, value)).toContain(flag.slice(2))
})
