import { simulateMixture } from '@vs/scenarios'
import { describe, expect, test } from 'vitest'
import { shell, vsJson, writeTable } from './run'

const table = writeTable('mixture.csv', simulateMixture('small', 1).data)
const cluster = ['cluster', table, '--response', 'y*', '--clusters', '1..2']

describe.runIf(process.platform === 'linux')('under a limit on address space', () => {
  test('a fit on threads gives the usual answer', async () => {
    const run = shell('ulimit -v 8000000; "$@"', ...cluster, '--workers', 3, '--json')
    expect(run.status, run.stderr).toBe(0)
    expect(JSON.parse(run.stdout).labels).toEqual((await vsJson(...cluster)).labels)
  })

  test('standard input and the exit status pass through', () => {
    const run = shell('ulimit -v 8000000; "$@" < mixture.csv', 'select', '-', '--response', 'z')
    expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/"z"/) })
  })
})
