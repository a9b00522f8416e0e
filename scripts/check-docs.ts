// Runs the `console` blocks of the docs and checks what they print; --update rewrites them.
// Each page starts in a new folder that holds the tables of `pnpm data`.
// A block that opens as ```js title="name.js" is saved there under that name.
import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { parseArgs } from 'node:util'
import { bundleCommand } from './bundle'
import { check, scratch } from './project'
import { writeTables } from './tables'
import { formatTranscript, linesOf, matches, parseTranscript, refresh } from './transcript'
import { pages } from './workspace'

const FENCED = /^(```(\w+)(?: title="(.+)")?\n)((?:.*\n)*?)(?=```$)/gm

const { values, positionals } = parseArgs({
  options: { update: { type: 'boolean' } },
  allowPositionals: true,
})

const tools = join(scratch, 'bin')
bundleCommand(tools)
writeFileSync(join(tools, 'vs'), `#!/bin/sh\nexec node "${tools}/bin.mjs" "$@"\n`, { mode: 0o755 })
const env = { ...process.env, PATH: `${tools}${delimiter}${process.env.PATH}` }

function execute(command: string, cwd: string): string[] {
  const options = { cwd, env, encoding: 'utf8', timeout: 300_000 } as const
  return linesOf(spawnSync('bash', ['-c', `exec 2>&1\n${command}`], options).stdout)
}

function checkPage(page: string, text: string): void {
  const folder = join(scratch, page)
  writeTables(folder)
  const faults: string[] = []
  const updated = text.replace(FENCED, (block, opening, language, title, body) => {
    if (title) writeFileSync(join(folder, title), body)
    if (language !== 'console') return block
    const steps = parseTranscript(body).map(({ command, shown }) => {
      const printed = execute(command, folder)
      if (matches(shown, printed)) return { command, shown }
      faults.push(formatTranscript([{ command, shown: printed }]))
      return { command, shown: refresh(shown, printed) }
    })
    return opening + formatTranscript(steps)
  })
  if (faults.length === 0) return
  if (!values.update) throw new Error(`These now print otherwise:\n${faults.join('')}`)
  writeFileSync(page, updated)
}

for (const page of positionals.length > 0 ? positionals : pages) {
  const text = readFileSync(page, 'utf8')
  if (text.includes('```console')) await check(page, async () => checkPage(page, text))
}
