import { execFile } from 'node:child_process'
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { ROOT } from './workspace'

/** Outside the repository, so that nothing resolves to its node_modules. Removed at the end. */
export const scratch = mkdtempSync(join(tmpdir(), 'vs-check-'))
process.on('exit', () => rmSync(scratch, { recursive: true }))

/** The environment of a user's shell: without the settings and module path that pnpm adds. */
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|execpath|command|config_(@vs:registry|user_agent|verify_deps_before_run))|NODE_PATH$)/.test(
        name,
      ),
  ),
)

/** Runs a program and gives its standard output. If it fails, the error holds all that it printed. */
export async function run(program: string, args: string[], cwd = '.', env = {}): Promise<string> {
  const options = { cwd, env: { ...userEnv, ...env }, timeout: 600_000, maxBuffer: Infinity }
  try {
    return (await promisify(execFile)(program, args, options)).stdout
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string }
    throw new Error(`${message}\n${stdout}`)
  }
}

const INSTALL_FLAGS = { npm: ['--no-audit', '--no-fund'], pnpm: ['--no-frozen-lockfile'] }

/** Makes a user's project with the given package.json fields, installs, and gives its folder. */
export async function createProject(
  name: string,
  manifest: object,
  installer: keyof typeof INSTALL_FLAGS = 'npm',
): Promise<string> {
  const folder = join(scratch, name)
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', ...manifest }))
  copyFileSync(join(ROOT, '.npmrc'), join(folder, '.npmrc'))
  await run(installer, ['install', '--prefer-offline', ...INSTALL_FLAGS[installer]], folder)
  return folder
}

/** Runs one named check and reports it. A failure sets the exit status, and later checks still run. */
export async function check(title: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await work()
    console.log(`ok    ${title}`)
  } catch (error) {
    console.log(`FAIL  ${title}\n${(error as Error).message}`)
    process.exitCode = 1
  }
}
