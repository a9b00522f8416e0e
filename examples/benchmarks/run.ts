// Runs benchmark suites on the built packages: pnpm bench [suite...] [--data FOLDER]
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { availableParallelism, cpus, totalmem } from 'node:os'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'

const SUITES = 'examples/benchmarks/suites'

const { values, positionals } = parseArgs({
  options: { data: { type: 'string' } },
  allowPositionals: true,
})
const known = readdirSync(SUITES)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -'.ts'.length))
const unknown = positionals.find((name) => !known.includes(name))
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are ${known.join(', ')}.`)
  process.exit(2)
}
const timingSuites = known.filter((name) => !name.endsWith('-recovery'))

const env = {
  ...process.env,
  // Unlike tsconfig.json, this one does not map the packages to their sources.
  TSX_TSCONFIG_PATH: 'tsconfig.base.json',
  VS_BENCH_DATA: values.data && resolve(process.env.INIT_CWD ?? '.', values.data),
}
const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`
const runtime = `${process.platform} ${process.arch}, Node ${process.versions.node}`
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, ${memory}, ${runtime}\n`)

for (const name of positionals.length > 0 ? positionals : timingSuites) {
  console.log(`## ${name}\n`)
  const args = ['--import', 'tsx', `${SUITES}/${name}.ts`]
  if (spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status === 0) continue
  console.error(`The suite ${name} failed.\n`)
  process.exitCode = 1
}
