import { Console } from 'node:console'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Catalog, createCatalog, PluginError, type PluginModule } from '@vs/core'

/** The packages that offer selectors, criteria or tasks. Each is loaded only when a run needs it. */
const PACKAGES = {
  'lasso-path': () => import('@vs/lasso-path'),
  'mixreg-em': () => import('@vs/mixreg-em'),
  simulate: () => import('./commands/simulate-task'),
  'slope-heuristic': () => import('@vs/slope-heuristic'),
  stability: () => import('@vs/stability'),
  'threshold-selectors': () => import('@vs/threshold-selectors'),
} satisfies Record<string, () => Promise<object>>

export type PackageName = keyof typeof PACKAGES

export const ALL_PACKAGES = Object.keys(PACKAGES) as PackageName[]

const PACKAGES_OF_SELECTOR = new Map<string, PackageName[]>([
  ['blocks', ['threshold-selectors']],
  ['lasso', ['lasso-path', 'slope-heuristic']],
  ['lasso-auto', ['mixreg-em', 'slope-heuristic']],
  ['lasso-mle', ['mixreg-em', 'slope-heuristic']],
  ['lasso-rank', ['mixreg-em', 'slope-heuristic']],
])

/** What a selector needs. A plugin's may build on any package. */
export function packagesOf(selector: string): readonly PackageName[] {
  return PACKAGES_OF_SELECTOR.get(selector) ?? ALL_PACKAGES
}

/** Plain data from which each thread loads the same Catalog. */
export interface Modules {
  readonly packages: readonly PackageName[]
  readonly plugins?: readonly string[]
}

export async function loadCatalog({ packages, plugins = [] }: Modules): Promise<Catalog> {
  const builtIns = packages.map((name) => PACKAGES[name]() as Promise<PluginModule>)
  return createCatalog(await Promise.all([...builtIns, ...plugins.map(loadPlugin)]))
}

/** The URL of a file, of a package's folder, or of a package installed in the current folder. */
export async function locate(source: string): Promise<string> {
  if (existsSync(source) && statSync(source).isFile()) return pathToFileURL(source).href
  const { resolve } = await import('import-meta-resolve')
  const manifest = pathToFileURL(join(source, 'package.json'))
  if (!existsSync(manifest)) return resolve(source, pathToFileURL('./').href)
  // A package with `exports` can import itself by name.
  const { name, exports, main = 'index.js' } = JSON.parse(readFileSync(manifest, 'utf8'))
  return resolve(exports ? name : `./${main}`, manifest.href)
}

async function loadPlugin(source: string): Promise<PluginModule> {
  // Standard output is for the result alone.
  globalThis.console = new Console(process.stderr)
  const loaded = await locate(source)
    .then((url) => import(url))
    .catch((cause) => {
      // Node goes on to name the importer, which here is only the command itself.
      const reason = String(cause?.message ?? cause).replace(/ imported from .*/, '')
      throw new PluginError(`Cannot load the plugin ${source}: ${reason}`, {
        cause,
      })
    })
  // A CommonJS module's exports arrive as `default`.
  const { selectors, criteria, tasks } = { ...loaded.default, ...loaded }
  if (!selectors && !criteria) {
    throw new PluginError(`The plugin ${source} exports neither "selectors" nor "criteria".`)
  }
  if (tasks && !Array.isArray(tasks)) {
    throw new PluginError(`The plugin ${source} exports "tasks" that are not an array.`)
  }
  return { selectors, criteria, tasks, source }
}
