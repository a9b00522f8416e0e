import { Console } from 'node:console'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Catalog, createCatalog, PluginError, type PluginModule, type Spec } from '@vs/core'
import { PLUGIN_EXPORTS } from '@vs/core/remote'

/** The packages that offer selectors, criteria or tasks. Each is loaded only when a run needs it. */
const PACKAGES = {
  'lasso-path': () => import('@vs/lasso-path'),
  'mixreg-em': () => import('@vs/mixreg-em'),
  models: () => import('@vs/models'),
  scenarios: () => import('@vs/scenarios'),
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

/** What each command runs when it is to predict. */
export const COMMAND_METHODS = new Map<string, Spec>([
  ['select', { name: 'blocks', options: {} }],
  ['lasso', { name: 'lasso', options: { rule: 'min' } }],
  ['cluster', { name: 'lasso-auto', options: {} }],
])

/** What a saved model needs besides `@vs/models`. */
export const packagesOfFormat = (format: unknown): readonly PackageName[] =>
  format === 'vs-mixture' ? ['mixreg-em'] : []

/** Plain data from which each thread loads the same Catalog. */
export interface Modules {
  readonly packages: readonly PackageName[]
  readonly plugins?: readonly string[]
}

export function loadModules({ packages, plugins = [] }: Modules): Promise<PluginModule[]> {
  const builtIns = packages.map((name) => PACKAGES[name]() as Promise<PluginModule>)
  return Promise.all([...builtIns, ...plugins.map(loadPlugin)])
}

export async function loadCatalog(modules: Modules): Promise<Catalog> {
  return createCatalog(await loadModules(modules))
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
  const exported = { ...loaded.default, ...loaded }
  const offers = PLUGIN_EXPORTS.flatMap((name) => (exported[name] ? [[name, exported[name]]] : []))
  const { tasks } = exported
  if (offers.length === 0) {
    throw new PluginError(`The plugin ${source} exports none of ${PLUGIN_EXPORTS.join(', ')}.`)
  }
  if (tasks && !Array.isArray(tasks)) {
    throw new PluginError(`The plugin ${source} exports "tasks" that are not an array.`)
  }
  return { ...Object.fromEntries(offers), tasks, source }
}
