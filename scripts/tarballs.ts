// pnpm tarballs [FOLDER]: packages that npm, pnpm or Bun can install from that folder.
import { resolve } from 'node:path'
import { packInto } from './pack'

const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? 'out/tarballs')
await packInto(folder)
console.log(`The tarballs are in ${folder}. They refer to one another there, so do not move it.`)
