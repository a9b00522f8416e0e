import { readdirSync, readFileSync } from 'node:fs'
import { basename, join, posix } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))

export interface Package {
  readonly name: string
  readonly version: string
  /** From the root of the repository. */
  readonly folder: string
  /** What users can import, such as `@vs/core/tails`, with its source. A command has none. */
  readonly entries: readonly { specifier: string; source: string }[]
}

export function readPackage(folder: string): Package {
  const { name, version, bin, exports } = JSON.parse(
    readFileSync(join(ROOT, folder, 'package.json'), 'utf8'),
  )
  const entries = Object.keys(bin ? {} : exports).map((path) => ({
    specifier: posix.join(name, path),
    source: `${folder}/src/${path === '.' ? 'index' : posix.basename(path)}.ts`,
  }))
  return { name, version, folder, entries }
}

/** The packages that are published. */
export const packages = readdirSync(join(ROOT, 'packages')).map((name) =>
  readPackage(`packages/${name}`),
)

export const tarballName = ({ folder, version }: Package) => `vs-${basename(folder)}-${version}.tgz`

/** The pages of the manual. */
export const pages = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`)
    .sort(),
]
