import { describe, expect, test } from 'vitest'
import { writeTemp } from '../../../packages/cli/test/run'
import { ask, chromiumPath, pressRun, readAnswer } from '../site/browser'
import { seriousFindings } from './axe'
import { doseCsv, doseLines, drop, withEachPage } from './page'

describe.skipIf(!chromiumPath)('the page', () => {
  let page
  withEachPage((fresh) => {
    page = fresh
  })
  const dose = writeTemp('dose.csv', doseCsv())
  const alert = () => page.getByRole('alert').innerText()
  const focused = () => page.evaluate(() => document.activeElement.innerText)
  async function reread(label, value) {
    await page.getByRole('textbox', { name: label }).fill(value)
    await page.getByRole('button', { name: 'Read again' }).click()
  }

  test('reads a dropped file, whose text stays text', async () => {
    await drop(page.locator('body'), 'dropped.csv', 'y;<img src=x>\n1,5;2\n2,5;3\n')
    await page.getByRole('columnheader', { name: '<img src=x>' }).waitFor()
    expect(await page.locator('td').allInnerTexts()).toEqual(['1.5', '2', '2.5', '3'])
  })

  test('gives a new file no roles from the one before', async () => {
    await ask(page, writeTemp('one.csv', 'y1,a\n1,2\n3,5\n'), 'select')
    await page.setInputFiles('input[type=file]', writeTemp('two.csv', 'y1,y2,a\n1,2,4\n3,5,9\n'))
    const responses = page.getByRole('group', { name: /Responses/ })
    expect(await responses.getByRole('checkbox', { name: 'y2' }).isChecked()).toBe(true)
  })

  test('names a stray word and the field that puts it right', async () => {
    await ask(page, writeTemp('stray.csv', doseCsv(doseLines().with(7, '7,oops,0'))), 'select')
    await pressRun(page)
    expect(await alert()).toMatch(/oops.*“Missing cells”/)
    await reread('Missing cells', 'oops')
    await pressRun(page)
    await readAnswer(page)
    expect(await page.locator('pre').innerText()).toContain('--missing oops')
  })

  test('takes the words that messages give for a delimiter and a decimal mark', async () => {
    await ask(page, writeTemp('words.txt', 'y\tx\n1,500\t2\n2,250\t3\n'), 'select')
    await page.getByText('Reading options').click()
    await page.getByRole('textbox', { name: 'Delimiter' }).fill('tab')
    await reread('Decimal mark', 'comma')
    await expect
      .poll(() => page.locator('td').allInnerTexts(), { timeout: 20_000 })
      .toEqual(['1.5', '2', '2.25', '3'])
  })

  test('calls a wrong setting by its label', async () => {
    await ask(page, dose, 'select')
    await page.getByLabel('Risk of a false pick').fill('2')
    await pressRun(page)
    expect(await alert()).toMatch(/^“Risk of a false pick” must/)
    await page.getByRole('radio', { name: /Hidden groups/ }).check()
    await page.getByLabel('Groups, from').fill('0')
    await pressRun(page)
    await expect.poll(alert, { timeout: 20_000 }).toMatch(/“Groups”/)
  })

  test('shows every column on request, and can use only those ticked', async () => {
    const others = Array.from({ length: 12 }, (_, j) => j)
    const lines = doseLines().map((line, i) => [
      ...others.map((j) => Math.sin((i + 1) ** 2 * (j + 1))),
      line,
    ])
    const names = [...others.map((j) => `other${j}`), 'y,dose,noise']
    await ask(page, writeTemp('many.csv', [names, ...lines].join('\n')), 'select')
    const predictors = page.getByRole('group', { name: /Predictors/ })
    await predictors.getByRole('button', { name: 'Show 2 more' }).click()
    await predictors.getByRole('radio', { name: 'Use only these' }).check()
    for (const name of ['dose', 'noise']) await predictors.getByRole('checkbox', { name }).check()
    await pressRun(page)
    expect(await readAnswer(page)).toMatch(/of 2 predictors/)
    expect(await page.locator('pre').innerText()).toContain('--predictors dose,noise')
  })

  test('moves the focus to the table and then to the result, and passes axe-core', async () => {
    await page.setInputFiles('input[type=file]', dose)
    await expect.poll(focused, { timeout: 20_000 }).toMatch(/^dose\.csv/)
    await page.getByRole('radio', { name: /Relevant variables/ }).check()
    await pressRun(page)
    await readAnswer(page)
    await expect.poll(focused).toMatch(/^Result/)
    await page.setInputFiles('.predict input[type=file]', dose)
    await page.locator('.predict table').waitFor()
    expect(await seriousFindings(page)).toEqual([])
  })

  test('drops an example’s note once a setting has changed', async () => {
    await page.getByRole('button', { name: /Fuel economy/ }).click()
    await readAnswer(page)
    expect(await page.locator('aside').count()).toBe(1)
    await page
      .getByRole('group', { name: /Predictors/ })
      .getByLabel('Year')
      .check()
    await pressRun(page)
    await readAnswer(page)
    expect(await page.locator('aside').count()).toBe(0)
  })

  test('keeps the user’s file when an example arrives late', async () => {
    const held = new Promise((resolve) => page.route('**/examples/*', resolve))
    await page.getByRole('button', { name: /Fuel economy/ }).click()
    const route = await held
    await ask(page, dose, 'select')
    await route.continue().catch(() => {})
    await pressRun(page)
    expect(await readAnswer(page)).toMatch(/dose/)
  })

  test.each([
    ['a lost connection', (route) => route.abort()],
    ['a missing file', (route) => route.fulfill({ status: 404, body: 'Not found' })],
  ])('puts %s in plain words', async (_, fail) => {
    await page.route('**/examples/*', fail)
    await page.getByRole('button', { name: /Fuel economy/ }).click()
    expect(await alert()).toMatch(/could not be loaded. Check your connection/)
  })
})
