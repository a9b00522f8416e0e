// Packs the built packages, and uses each tarball as a stranger would: alone, in an empty project.
// Names given as arguments, such as lasso-path, limit the check to those packages.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { startRedis } from '../packages/bullmq/test/redis'
import { check, createProject, run, scratch } from './project'
import { tryCommand } from './try-command'
import { type Package, packages } from './workspace'

const tarballOf = ({ folder, version }: Package) =>
  join(scratch, `vs-${basename(folder)}-${version}.tgz`)

/** Sends npm to our tarballs for whichever of our packages it needs, and never to the registry. */
const overrides = Object.fromEntries(packages.map((each) => [each.name, `file:${tarballOf(each)}`]))

const tool = (name: string) => resolve('node_modules/.bin', name)

/** Imports every entry point, at run time and under a strict compiler that reads our declarations. */
async function tryImports({ entries }: Package, project: string): Promise<void> {
  const imports = entries.map(({ specifier }, index) => `export * as m${index} from '${specifier}'`)
  writeFileSync(join(project, 'imports.js'), imports.join('\n'))
  await run('node', ['imports.js'], project)
  const flags =
    '--noEmit --strict --checkJs --skipDefaultLibCheck --module nodenext --target es2023'
  await run(tool('tsc'), [...flags.split(' '), 'imports.js'], project)
}

async function tryReadme({ name }: Package, project: string): Promise<void> {
  const readme = readFileSync(join(project, 'node_modules', name, 'README.md'), 'utf8')
  const example = /^```js\n(.*?)^```/ms.exec(readme)?.[1]
  assert(example, 'The README has no js example.')
  writeFileSync(join(project, 'example.js'), example)
  const redis = example.includes('QUEUE_URL') ? await startRedis() : undefined
  await run('node', ['example.js'], project, { QUEUE_URL: redis?.url }).finally(redis?.stop)
}

async function checkPackage(each: Package): Promise<void> {
  const { name, entries } = each
  await run(tool('publint'), ['run', '--strict', tarballOf(each)])
  await run(tool('attw'), ['--profile', 'esm-only', '--no-definitely-typed', tarballOf(each)])
  const project = await createProject(name, {
    dependencies: { [name]: overrides[name] },
    overrides,
  })
  if (entries.length === 0) return tryCommand(project)
  await tryImports(each, project)
  await tryReadme(each, project)
}

await run('pnpm', ['--filter', './packages/*', 'pack', '--pack-destination', scratch])
const names = process.argv.slice(2)
const waiting = packages.filter(({ folder }) => !names.length || names.includes(basename(folder)))
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      await check(next.name, checkPackage.bind(null, next))
    }
  }),
)
