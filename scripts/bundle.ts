import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type BuildOptions, buildSync, type Metafile } from 'esbuild'
import { noticesOf } from './notices.ts'
import { ROOT } from './workspace.ts'

const OTHER_STREAM = fileURLToPath(new URL('other-stream.ts', import.meta.url))

/** With VS_STREAM=1, 2, …, every seed gives other draws: a statistical test must pass all the same. */
export const streamAlias: Record<string, string> = process.env.VS_STREAM
  ? { 'pure-rand/generator/xoroshiro128plus': OTHER_STREAM }
  : {}

/** Bundles the command from its sources, with all its dependencies, as `bin.mjs` in a folder. */
export function bundleCommand(folder: string, options?: BuildOptions): Metafile {
  return buildSync({
    absWorkingDir: ROOT,
    entryPoints: ['packages/cli/src/bin.ts'],
    tsconfig: 'tsconfig.json',
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    alias: streamAlias,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    logLevel: 'error',
    // CommonJS dependencies call `require` for Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    ...options,
    metafile: true,
  }).metafile
}

/** The bundle that users get, as `bin.js`, with the licences of what it holds. */
export function releaseCommand(folder: string): void {
  rmSync(join(ROOT, folder), { recursive: true, force: true })
  const { inputs } = bundleCommand(folder, { outExtension: {} })
  writeFileSync(join(ROOT, folder, 'LICENSES.txt'), noticesOf(Object.keys(inputs)))
}
