import { expect, test } from 'vitest'
import { withWorkspaces } from '../src'

test('a returned Workspace is lent again, empty', () => {
  const first = withWorkspaces((allocate) => allocate(100).vector(100).fill(7))
  const second = withWorkspaces((allocate) => allocate(100).vector(100))
  expect(second.buffer).toBe(first.buffer)
  expect([second.byteOffset, ...new Set(second)]).toEqual([0, 0])
})

test('work that is still running, or that failed, keeps its Workspace to itself', async () => {
  const borrow = () => withWorkspaces((allocate) => allocate(100))
  let held
  const failing = withWorkspaces(async (allocate) => {
    held = allocate(100)
    await Promise.resolve()
    throw new Error('Stopped.')
  })
  expect(borrow()).not.toBe(held)
  await expect(failing).rejects.toThrow('Stopped.')
  expect(borrow()).not.toBe(held)
})

test('no more than 48 MB are kept between loans', () => {
  const borrowSix = () =>
    withWorkspaces((allocate) => Array.from({ length: 6 }, () => allocate(2 ** 21)))
  const first = borrowSix()
  expect(borrowSix().filter((space) => first.includes(space))).toHaveLength(3)
})
