import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { rewriteLinks } from './links'
import { type Package, packages, ROOT, tarballName } from './workspace'

/** Copies a README, the manual's pages that it links to, and their pictures. Other links become text. */
function stageDocs(readme: string, target: string): void {
  const shipped = new Map([[readme, join(target, 'README.md')]])
  for (const [source, copy] of shipped) {
    mkdirSync(dirname(copy), { recursive: true })
    if (!source.endsWith('.md')) {
      cpSync(source, copy)
      continue
    }
    const text = rewriteLinks(readFileSync(source, 'utf8'), (path, isImage) => {
      const linked = resolve(dirname(source), path)
      const place = relative(ROOT, linked)
      const isWanted = isImage || (source === readme && place.startsWith('docs'))
      if (isWanted) shipped.set(linked, join(target, place))
      const found = shipped.get(linked)
      return found && relative(dirname(copy), found)
    })
    writeFileSync(copy, text)
  }
}

/**
 * Lays out in the package's out/ what its tarball holds.
 * @param tarballs A folder in which it is to find our other packages, in place of a registry.
 */
export function stage({ name, folder }: Package, tarballs?: string): void {
  const [source, target] = [folder, `${folder}/out`].map((each) => join(ROOT, each))
  const { scripts, devDependencies, publishConfig, files, ...manifest } = JSON.parse(
    readFileSync(join(source, 'package.json'), 'utf8'),
  )
  const entries: string[] = Object.values(manifest.exports)
  if (!entries.every((entry) => existsSync(join(source, entry)))) {
    throw new Error(`${name} is not built. Run "pnpm run setup" first.`)
  }
  for (const other of packages) {
    if (!manifest.dependencies?.[other.name]) continue
    manifest.dependencies[other.name] = tarballs
      ? `file:${join(tarballs, tarballName(other))}`
      : `^${other.version}`
  }
  rmSync(target, { recursive: true, force: true })
  cpSync(join(source, 'dist'), join(target, 'dist'), { recursive: true })
  for (const file of ['LICENSE', 'CHANGELOG.md']) {
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(target, file))
  }
  stageDocs(join(source, 'README.md'), target)
  writeFileSync(join(target, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
}
