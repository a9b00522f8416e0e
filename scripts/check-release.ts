// Rehearses a release in a fresh clone of the last commit, and checks the tarballs of that release.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { check, run, scratch } from './project'
import { packages } from './workspace'

const clone = join(scratch, 'clone')
const read = (file: string) => readFileSync(join(clone, file), 'utf8')
const pnpm = (line: string) => run('pnpm', line.split(' '), clone)

/** Stands in for the registry of our scope, to hear whether any step asks it anything. */
const requests: string[] = []
const registry = createServer(({ method, url }, response) => {
  requests.push(`${method} ${url}`)
  response.writeHead(404).end()
}).listen(0, '127.0.0.1')
await once(registry, 'listening')
const address = `127.0.0.1:${(registry.address() as AddressInfo).port}`

await run('git', ['clone', '--quiet', '.', clone])
writeFileSync(join(clone, '.npmrc'), `@vs:registry=http://${address}/\n`)
writeFileSync(join(clone, '.changeset/rehearsal.md'), "---\n'@vs/core': minor\n---\n\nRehearsed.\n")
await pnpm('install --frozen-lockfile --prefer-offline')

await check('an unbuilt package is refused', () =>
  assert.rejects(pnpm('--filter @vs/core pack'), /is not built/),
)

await check('pnpm version-packages', async () => {
  await pnpm('version-packages')
  const versions = packages.map(({ folder }) => JSON.parse(read(`${folder}/package.json`)).version)
  assert.equal(new Set(versions).size, 1)
  assert.notEqual(versions[0], packages[0].version)
  assert(read('CHANGELOG.md').startsWith(`# Changelog\n\n## ${versions[0]}\n`))
  assert.match(read('CHANGELOG.md'), /Rehearsed/)
})

await check('pnpm release --dry-run', async () => {
  const printed = await pnpm('release --dry-run --no-git-checks --loglevel=warn')
  for (const { name } of packages) assert(printed.includes(`+ ${name}@`), `${name} was left out.`)
})

await check('its tarballs', async () => console.log((await pnpm('-s check:packages')).trimEnd()))
await check('no registry was asked for @vs/*', async () => assert.deepEqual(requests, []))
registry.close()
