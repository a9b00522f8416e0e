import { expect, test, vi } from 'vitest'
import { Spool } from '../src/node'

test('bytes come back in any order, from memory and from the temporary file', async () => {
  const spool = new Spool(10)
  const parts = [4, 9, 0, 5, 70_000, 3].map((length, k) =>
    new Uint8Array(length).map((_, i) => i + k),
  )
  const recalls = []
  for (const part of parts) recalls.push(await spool.keep(part))
  for (const k of [5, 1, 0, 4, 2, 3, 1]) expect(await recalls[k]()).toEqual(parts[k])
  await spool.close()
})

test('a folder that cannot be written is named, but only once it is needed', async () => {
  vi.stubEnv('TMPDIR', '/no/such/folder')
  const spool = new Spool(10)
  await spool.keep(new Uint8Array(10))
  await expect(spool.keep(new Uint8Array(1))).rejects.toThrow(/in \/no\/such\/folder .*Set TMPDIR/)
  vi.unstubAllEnvs()
})
