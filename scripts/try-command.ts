import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { run } from './project'

/** Selects the first predictor on the main thread, and the second on any other. */
const PLUGIN = `
import { isMainThread } from 'node:worker_threads'
const select = (data) => ({ selected: [data.predictorNames[isMainThread ? 0 : 1]] })
export const selectors = { where: () => ({ select }) }`

/** y follows a and b with signs that differ between two groups; c is noise. */
function table(): string {
  const rows = Array.from({ length: 300 }, (_, row) => {
    const [a, b, c, noise] = [1, 2, 3, 4].map((column) => Math.sin(1e3 * column * (row + 1) ** 2))
    return [(row % 2 ? 5 : -3) * (a + b) + 0.3 * noise, a, b, c].join()
  })
  return ['y,a,b,c', ...rows].join('\n')
}

/** Uses the `vs` installed in a project: a fit on threads with its report, and a plugin on threads. */
export async function tryCommand(project: string): Promise<void> {
  writeFileSync(join(project, 'table.csv'), table())
  writeFileSync(join(project, 'plugin.js'), PLUGIN)
  const vs = async (command: string, flags: string) => {
    const args = `${command} table.csv --response y --workers 2 --json ${flags}`.split(' ')
    return JSON.parse(await run(join(project, 'node_modules/.bin/vs'), args, project))
  }
  const mixture = await vs('cluster', '--clusters 2 --report report.html')
  assert.deepEqual(mixture.selected.toSorted(), ['a', 'b'])
  const { frequencies } = await vs('select', '--plugin ./plugin.js --method where --stability 10')
  assert(frequencies.b > 0, 'The plugin never ran on a thread.')
}
