import { InputError } from '@vs/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Workspace } from '../src'

test('a memory that the system refuses gives an error that says what to do', () => {
  const memory = vi.spyOn(WebAssembly, 'Memory').mockImplementation(function refuse() {
    throw new RangeError('WebAssembly.Memory(): could not allocate memory')
  })
  onTestFinished(() => memory.mockRestore())
  expect(() => new Workspace(1e6)).toThrow(InputError)
  expect(() => new Workspace(1e6)).toThrow(/9 MB.*ulimit -v.*--disable-wasm-trap-handler/)
})
