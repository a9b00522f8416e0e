import { createRequire } from 'node:module'
import { expect, test } from 'vitest'
import { versionOf } from '../src/plugin-version'
import { writeTemp } from './run'

test("a plugin's version follows what it imports, and not what it mentions", async () => {
  const plugin = writeTemp(
    'plugin.mjs',
    `// import './mentioned.mjs'
    export * from /* its parts */ './static.mjs'
    export const later = () => import('./dynamic.mjs')`,
  )
  const names = ['static.mjs', 'dynamic.mjs', 'mentioned.mjs']
  for (const name of names) writeTemp(name, '')
  const changes = []
  for (const name of names) {
    const before = await versionOf(plugin)
    writeTemp(name, 'export const edited = true')
    changes.push(before !== (await versionOf(plugin)))
  }
  expect(changes).toEqual([true, true, false])
})

test("a CommonJS plugin's version follows what it requires", async () => {
  writeTemp('part.json', '1')
  const plugin = writeTemp('plugin.cjs', `require('./' + 'part')`)
  createRequire(plugin)(plugin)
  const before = await versionOf(plugin)
  writeTemp('part.json', '2')
  expect(await versionOf(plugin)).not.toBe(before)
})
