import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, expect } from 'vitest'
import { folder } from '../../../packages/cli/test/run'
import { launchPlayground } from '../site/browser'

export const read = (path) => readFileSync(path, 'utf8')

/** Gives each test a fresh page, which must raise no error and ask for nothing but the site's files. */
export function withEachPage(use) {
  let playground
  beforeAll(async () => {
    playground = await launchPlayground(join(folder, 'site'))
  })
  afterAll(() => playground?.close())

  beforeEach(async () => {
    const page = await playground.newPage()
    const faults = []
    page.on('pageerror', (error) => faults.push(error))
    page.context().on('request', (request) => {
      const url = request.url().replace(/^blob:/, '')
      const isOwnFile = url.startsWith(playground.url) && !url.includes('?')
      if (!isOwnFile || request.method() !== 'GET') faults.push(url)
    })
    use(page)
    return async () => {
      await page.close()
      expect(faults, 'errors, or requests for anything but the site’s files').toEqual([])
    }
  })
}

/** Drops a file on an element, and says whether the page kept the browser from opening it. */
export const drop = (locator, name, content) =>
  locator.evaluate(
    (element, [name, content]) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([content], name))
      const event = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true })
      return !element.dispatchEvent(event)
    },
    [name, content],
  )

/** A small table in which y follows dose. */
export const doseLines = (count = 40) =>
  Array.from({ length: count }, (_, i) => `${i + Math.sin(i)},${i / 3},${Math.cos(7 * i)}`)

export const doseCsv = (lines = doseLines()) => ['y,dose,noise', ...lines].join('\n')
