import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { contentHash } from '@vs/core/remote'
import { init, parse } from 'es-module-lexer'
import { locate } from './modules'

const HASH_LENGTH = 16

/** The files of its own that a loaded module brings in. Node knows those of a CommonJS one. */
function importsOf(file: string, source: string): string[] {
  const folder = dirname(file)
  const required = createRequire(file).cache[file]?.children.map(({ filename }) => filename) ?? []
  const imported = /\.[cm]?[jt]s$/.test(file)
    ? parse(source)[0].map(({ specifier }) => specifier ?? '')
    : []
  return [
    ...required.filter((each) => !relative(folder, each).split(sep).includes('node_modules')),
    ...imported.filter((path) => path.startsWith('.')).map((path) => resolve(folder, path)),
  ]
}

/** A hash of a loaded plugin's file and of the files it imports, so that an edit is a new version. */
export async function versionOf(plugin: string): Promise<string> {
  await init()
  const files = new Set([realpathSync(fileURLToPath(await locate(plugin)))])
  const contents: Buffer[] = []
  for (const file of files) {
    const content = readFileSync(file)
    contents.push(content)
    for (const each of importsOf(file, String(content))) if (existsSync(each)) files.add(each)
  }
  return (await contentHash(contents)).slice(0, HASH_LENGTH)
}
