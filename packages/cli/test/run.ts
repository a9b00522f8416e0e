import { spawn, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect } from 'vitest'
import { bundleCommand } from '../../../scripts/bundle'

/** A folder of this test file's own, in which the command runs. */
export const folder = mkdtempSync(join(tmpdir(), 'vs-test-'))
afterAll(() => rmSync(folder, { recursive: true, force: true }))

/** The command, bundled from today's sources: it starts far sooner than under a TypeScript loader. */
export const bin = join(folder, '.bin/bin.mjs')
bundleCommand(join(folder, '.bin'))

/** Writes a file in the folder and returns its path. */
export function writeTemp(name, content) {
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}

/** Writes a Dataset, or an object of named columns, as a CSV file and returns its path. */
export function writeTable(name, table) {
  const cellsOf = ({ values, levels }) =>
    Array.from(values, (value) => (Number.isNaN(value) ? '' : (levels?.[value] ?? value)))
  const columns = table.predictorNames
    ? [...table.responses, ...table.predictors].map((column) => [column.name, cellsOf(column)])
    : Object.entries(table)
  const quote = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)
  const rows = Array.from(columns[0][1], (_, i) => columns.map(([, cells]) => cells[i]))
  const lines = [columns.map(([title]) => title), ...rows].map((row) => row.map(quote).join(','))
  return writeTemp(name, `${lines.join('\n')}\n`)
}

/** Starts the command. `finished` resolves to its `{ status, signal, stdout, stderr }`. */
export function startVs(...args) {
  const child = spawn(process.execPath, [bin, ...args.map(String)], { cwd: folder })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text
    })
  }
  const finished = new Promise((resolve) =>
    child.on('close', (status, signal) => resolve({ status, signal, ...output })),
  )
  return { child, finished }
}

/** Runs the command to its end, with nothing on standard input. */
export function vs(...args) {
  const { child, finished } = startVs(...args)
  child.stdin.end()
  return finished
}

/** Runs a line of shell, in which "$@" is the command. */
export function shell(line, ...args) {
  const command = [process.execPath, bin, ...args.map(String)]
  return spawnSync('sh', ['-c', line, 'sh', ...command], { cwd: folder, encoding: 'utf8' })
}

/** The JSON document of a run that must succeed. */
export async function vsJson(...args) {
  const { status, stdout, stderr } = await vs(...args, '--json')
  expect(status, stderr).toBe(0)
  return JSON.parse(stdout)
}

/** The message of a run that must be refused: status 2, no output and no stack trace. */
export async function vsError(...args) {
  const { status, stdout, stderr } = await vs(...args)
  expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: '' })
  expect(stderr).not.toMatch(/^\s+at /m)
  return stderr
}
