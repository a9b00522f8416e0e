import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'

const OTHER_STREAM = fileURLToPath(new URL('other-stream.ts', import.meta.url))

/** With VS_STREAM=1, 2, …, every seed gives other draws: a statistical test must pass all the same. */
export const streamAlias: Record<string, string> = process.env.VS_STREAM
  ? { 'pure-rand/generator/xoroshiro128plus': OTHER_STREAM }
  : {}

/** Bundles the command from its sources, with all its dependencies, as `bin.mjs` in a folder. */
export function bundleCommand(folder: string): void {
  buildSync({
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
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
  })
}
