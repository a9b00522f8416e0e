// The same jobs in the playground, under headless Chromium, and through the command.
import { readFileSync } from 'node:fs'
import type { Selection } from '@vs/core'
import { simulateMixture, simulateTable } from '@vs/scenarios'
import {
  ask,
  chromiumPath,
  download,
  launchPlayground,
  pressRun,
} from '../../playground/site/browser'
import { command, printTable, type Runner, race, scratchFile, timed, writeCsv } from '../harness'

const SEED = 101
const JOBS = [
  ['cluster', 'opposite'],
  ['cluster', 'tall'],
  ['select', 'ishigami'],
] as const

interface Answer extends Pick<Selection, 'selected'> {
  readonly labels?: readonly number[]
  readonly seconds: number
}

const essence = ({ selected, labels }: Answer) => JSON.stringify([selected, labels])

async function compare(
  playground: Awaited<ReturnType<typeof launchPlayground>>,
  [name, scenario]: (typeof JOBS)[number],
) {
  const { data } = (name === 'cluster' ? simulateMixture : simulateTable)(scenario, SEED)
  const file = writeCsv(`${scenario}.csv`, data)
  // A new page each time, so that its code is as cold as a new process's.
  const inBrowser: Runner<Answer> = async () => {
    const page = await playground.newPage()
    const timing = await timed(async () => {
      await ask(page, file, name)
      // An event, since waiting for an element polls as seldom as twice a second.
      const shown = page.waitForEvent('framenavigated', (frame) => frame.url().startsWith('blob:'))
      await pressRun(page)
      await (await shown).waitForLoadState()
    })()
    const result = JSON.parse(readFileSync(await download(page, 'Result'), 'utf8'))
    await page.close()
    return { ...timing, result }
  }
  const inNode = command<Answer>(name, file, '--response', 'y*', '--report', scratchFile('r.html'))
  const { browser, node } = await race(
    { browser: inBrowser, node: inNode },
    { repeats: 3, warmUps: 0 },
  )
  return {
    job: `${name} ${scenario}`,
    'rows × predictors': `${data.rowCount} × ${data.predictors.length}`,
    'method, browser (s)': browser.result.seconds,
    'method, Node (s)': node.result.json.seconds,
    'file to report, browser (s)': browser.wall,
    'file to report, Node (s)': node.wall,
    'Node MB': node.result.peakMegabytes,
    'same answer': essence(browser.result) === essence(node.result.json) ? 'yes' : 'no',
  }
}

if (chromiumPath) {
  const playground = await launchPlayground(scratchFile('site'))
  try {
    const rows = []
    for (const job of JOBS) rows.push(await compare(playground, job))
    printTable(`The playground (Chromium ${playground.version}) and the command`, rows)
  } finally {
    await playground.close()
  }
} else console.error('The playground was not timed: Chromium is not on PATH.')
