// Where a path given for output really leads.
import { fstatSync, lstatSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'

export const statIfAny = (file: string): Stats | undefined =>
  statSync(file, { throwIfNoEntry: false })

const idOf = ({ dev, ino }: Stats) => `${dev}:${ino}`

/** The end of a chain of links, whether a file is there yet or not. */
export function followLinks(file: string): string {
  if (statIfAny(file)) return realpathSync.native(file)
  const folder = realpathSync.native(dirname(file))
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()
  return isLink ? followLinks(resolve(folder, readlinkSync(file))) : join(folder, basename(file))
}

/** The same for every path or link that leads to one file. */
export function identify(file: string): string {
  const stats = statIfAny(file)
  return stats ? idOf(stats) : followLinks(file)
}

/** The descriptor under which the shell has opened this file for us, as in `>> log`, if it has. */
export function descriptorOf(file: string): number | undefined {
  if (file === '-') return 1
  const stats = statIfAny(file)
  const named = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(file)?.slice(1).map(Number) ?? []
  return stats && [1, 2, ...named].find((fd) => idOf(fstatSync(fd)) === idOf(stats))
}
