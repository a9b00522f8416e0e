import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { createExamples } from './examples'

const ENTRY_POINTS = ['index.html', 'style.css', 'main.tsx', 'worker.ts', 'thread.ts']

/** Replaces `folder` with the playground, as static files that any web server can host. */
export async function buildSite(folder: string): Promise<void> {
  const examples = createExamples()
  await rm(folder, { recursive: true, force: true })
  await mkdir(join(folder, 'examples'), { recursive: true })
  for (const { example, content } of examples) {
    await writeFile(join(folder, 'examples', example.file), content)
  }
  await build({
    absWorkingDir: fileURLToPath(new URL('../src', import.meta.url)),
    entryPoints: ENTRY_POINTS,
    outdir: folder,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    loader: { '.html': 'copy' },
    define: { EXAMPLES: JSON.stringify(examples.map(({ example }) => example)) },
  })
}
