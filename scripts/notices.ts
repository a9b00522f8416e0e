import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './workspace.ts'

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/

/** The licences of the libraries that a bundle was made from, given the paths of its sources. */
export function noticesOf(sources: readonly string[]): string {
  const folders = new Set(sources.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []))
  const notices = [...folders].map((folder) => {
    const read = (file: string) => readFileSync(join(ROOT, folder, file), 'utf8')
    const { name, version, license } = JSON.parse(read('package.json'))
    const files = readdirSync(join(ROOT, folder)).filter((file) =>
      /^(licen[cs]e|notice)/i.test(file),
    )
    return [`${name} ${version} (${license})`, ...files.map(read)].join('\n\n')
  })
  return notices.sort().join(`\n${'-'.repeat(80)}\n`)
}
