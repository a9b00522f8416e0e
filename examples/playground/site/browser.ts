import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium, type Page } from 'playwright-core'
import { buildSite } from './build'
import { serveSite } from './serve'

const PATIENCE_MILLISECONDS = 100_000

const onPath = (...names: string[]) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path))

/** The browsers that the tests and the benchmark drive. */
export const chromiumPath =
  process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome')
export const firefoxPath = process.env.FIREFOX ?? onPath('firefox-esr', 'firefox')

export const launchChromium = () =>
  chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] })

/** Builds the playground in a folder, serves it, and starts a browser for it. */
export async function launchPlayground(folder: string) {
  await buildSite(folder)
  const browser = await launchChromium()
  const server = await serveSite(folder)
  return {
    url: server.url,
    version: browser.version(),
    async newPage(): Promise<Page> {
      const page = await browser.newPage()
      page.setDefaultTimeout(PATIENCE_MILLISECONDS)
      await page.goto(server.url)
      return page
    },
    async close() {
      await browser.close()
      server.close()
    },
  }
}

const QUESTION_NAMES = {
  cluster: /Hidden groups/,
  select: /Relevant variables/,
  lasso: /sparse regression/,
  validate: /best predictor/,
}

/** Chooses a file, whose responses are called y1, y2, …, and a question to put to it. */
export async function ask(page: Page, file: string, command: keyof typeof QUESTION_NAMES) {
  await page.setInputFiles('input[type=file]', file)
  await page.getByRole('radio', { name: QUESTION_NAMES[command] }).check()
}

export const pressRun = (page: Page) =>
  page.getByRole('button', { name: 'Run', exact: true }).click()

/** The report's sentence, once there is one. */
export const readAnswer = (page: Page) => page.frameLocator('iframe').locator('h1').innerText()

/** The path of the file that a download link gives. */
export async function download(page: Page, label: string): Promise<string> {
  const started = page.waitForEvent('download')
  await page.getByRole('link', { name: `↓ ${label}` }).click()
  return (await started).path()
}
