// Packs the built packages, and uses each tarball as a stranger would, in an empty project.
// Names given as arguments, such as lasso-path, limit the check to those packages.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { startRedis } from '../packages/bullmq/test/redis'
import { rewriteLinks } from './links'
import { packInto } from './pack'
import { check, createProject, run, scratch } from './project'
import { stage } from './stage'
import { tryCommand } from './try-command'
import { type Package, packages, tarballName } from './workspace'

const tarballOf = (each: Package) => join(scratch, tarballName(each))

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

function exampleOf({ folder }: Package): string {
  const example = /^```js\n(.*?)^```/ms.exec(readFileSync(`${folder}/README.md`, 'utf8'))?.[1]
  assert(example, 'The README has no js example.')
  return example
}

async function tryExample(example: string, project: string): Promise<void> {
  writeFileSync(join(project, 'example.js'), example)
  const redis = example.includes('QUEUE_URL') ? await startRedis() : undefined
  await run('node', ['example.js'], project, { QUEUE_URL: redis?.url }).finally(redis?.stop)
}

function checkLinks({ name }: Package, project: string): void {
  const folder = join(project, 'node_modules', name)
  rewriteLinks(readFileSync(join(folder, 'README.md'), 'utf8'), (path) => {
    assert(existsSync(join(folder, path)), `The README links to ${path}, which the tarball lacks.`)
    return path
  })
}

async function checkPackage(each: Package): Promise<void> {
  const { name, entries } = each
  // As for a registry: publint would object to the paths by which our tarballs find one another.
  stage(each)
  await run(tool('publint'), ['run', '--strict', '--pack', 'false', `${each.folder}/out`])
  await run(tool('attw'), ['--profile', 'esm-only', '--no-definitely-typed', tarballOf(each)])
  const install = (wanted: Package[], installer: 'npm' | 'pnpm') => {
    const dependencies = wanted.map((one) => [one.name, `file:${tarballOf(one)}`])
    return createProject(name, { dependencies: Object.fromEntries(dependencies) }, installer)
  }
  if (entries.length === 0) return tryCommand(await install([each], 'npm'))
  // Unlike npm, pnpm lets a package import only what it declares.
  const example = exampleOf(each)
  const imported = packages.filter((other) => example.includes(`from '${other.name}`))
  const project = await install([each, ...imported], 'pnpm')
  checkLinks(each, project)
  await tryImports(each, project)
  await tryExample(example, project)
}

await packInto(scratch)
const names = process.argv.slice(2)
const waiting = packages.filter(({ folder }) => !names.length || names.includes(basename(folder)))
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      await check(next.name, checkPackage.bind(null, next))
    }
  }),
)
