import { checkNumber, createRandom, deriveSeed, runTasks } from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import { formatNumber, suggest } from '@vs/core/text'
import { expect, test } from 'vitest'

const draws = (count, draw) => Array.from({ length: count }, (_, index) => draw(index))
const mean = (values) => values.reduce((total, value) => total + value) / values.length

test('streams repeat under one label, and neighbouring ones are unrelated', () => {
  expect(createRandom(1, 'a').uniform()).toBe(createRandom(1, 'a').uniform())
  const first = draws(20_000, (index) => createRandom(deriveSeed(1, index)).normal())
  const bound = 4 / Math.sqrt(first.length)
  expect(Math.abs(mean(first))).toBeLessThan(bound)
  expect(Math.abs(mean(first.map((value) => value ** 2)) - 1)).toBeLessThan(1.5 * bound)
  expect(Math.abs(mean(first.slice(1).map((value, i) => value * first[i])))).toBeLessThan(bound)
})

test('a sample is distinct and uniform', () => {
  const random = createRandom(2)
  const samples = draws(6000, () => random.sample(3, 2).join())
  expect(new Set(samples).size).toBe(6)
  expect(Math.abs(samples.filter((each) => each === '2,0').length - 1000)).toBeLessThan(120)
})

test('tasks get their own seeds, and stop when aborted', async () => {
  const task = { name: 'seed', run: (_input, _args, { seed }) => seed }
  expect(new Set(await runTasks({ seed: 5 }, task, {}, [0, 0, 0])).size).toBe(3)
  await expect(runTasks({ signal: AbortSignal.abort() }, task, {}, [0])).rejects.toThrow(/abort/)
})

test('logChoose is the logarithm of the binomial coefficient', () => {
  expect(logChoose(52, 5)).toBeCloseTo(Math.log(2_598_960), 12)
  expect(logChoose(1e15, 2)).toBeCloseTo(Math.log(5e29), 12)
  expect(logChoose(3, 4)).toBe(-Infinity)
})

test('a bad number is refused with its name and limits', () => {
  expect(() => checkNumber('k', 1.5, { integer: true, min: 1 })).toThrow(
    'k must be a whole number, at least 1; got 1.5.',
  )
})

test('numbers for people keep three digits, or all those before the point', () => {
  expect([0.012345, 12345.6, 1.2345e-7].map((value) => formatNumber(value))).toEqual([
    '0.0123',
    '12346',
    '1.23e-7',
  ])
})

test('a suggestion starts like the name, and shares something with it', () => {
  expect(suggest('y1', ['x1', 'x2', 'y2'])).toBe('Did you mean "y2"?')
  expect(suggest('y1', ['x1', 'x2'])).toBe('The choices are x1, x2.')
  expect(suggest('y', ['x', 'z'])).toBe('The choices are x, z.')
  expect(suggest('y', ['x', 'Y'])).toBe('Did you mean "Y"?')
  expect(suggest('eight', ['age', 'Weight'])).toBe('Did you mean "Weight"?')
})
