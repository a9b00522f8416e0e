import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const folder = mkdtempSync(join(tmpdir(), 'vs-bench-'))
process.on('exit', () => rmSync(folder, { recursive: true }))

/** A path in a folder that is removed when the suite ends. */
export const scratchFile = (name: string) => join(folder, name)
