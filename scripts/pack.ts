import { mkdirSync } from 'node:fs'
import { run } from './project'
import { stage } from './stage'
import { packages, ROOT } from './workspace'

/** Packs every package into a folder, so that each finds the others there and asks no registry. */
export async function packInto(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true })
  for (const each of packages) stage(each, folder)
  const staged = packages.map((each) => `./${each.folder}/out`)
  await run('npm', ['pack', ...staged, '--pack-destination', folder], ROOT)
}
