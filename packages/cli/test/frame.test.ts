import { linkSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { numberParser, rangeParser, settingsParser } from '../src/parsers'
import { harmless, textTable } from '../src/text'
import { folder, shell, startVs, vs, vsError, vsJson, writeTable, writeTemp } from './run'

const hostile = 'a\u001b[2J\u009b\u202e'
const table = writeTable('t.csv', { y: [1, 2, 4, 3], a: [2, 1, 5, 0], b: [0, 3, 1, 9] })
writeTemp(
  'plain.mjs',
  `export const selectors = {
    all: ({ padding = 0, summary = 'x'.repeat(padding) }) => ({
      select: (data) => ({ selected: data.predictorNames, summary }),
    }),
  }`,
)
const all = ['select', table, '--response', 'y', '--plugin', './plain.mjs', '--method', 'all']

describe('usage', () => {
  test('--help and --version succeed', async () => {
    expect(await vs('--help')).toMatchObject({ status: 0, stdout: expect.stringMatching(/select/) })
    expect((await vs('--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/)
  })

  test.each([
    [[], /Usage/],
    [['selct'], /Did you mean select/],
    [[...all, '--workers', '0'], /--workers must be a whole number/],
    [[...all, '--stability-threshold', '0.7'], /needs --stability/],
    [[...all, '--criterion-option', 'a=1'], /needs --criterion/],
    [[...all, '--criterion', 'bicc'], /no criterion "bicc".*"bic"/],
  ])('bad usage gets status 2 and its cause (%#)', async (args, message) => {
    expect(await vsError(...args)).toMatch(message)
  })

  test('an echoed queue URL loses its password', async () => {
    expect(await vsError(...all, '--queu=redis://:secret@localhost')).not.toContain('secret')
  })

  test('a message that shows the form of a queue URL keeps it whole', async () => {
    const message = await vsError(...all, '--queue', 'redis://:secret@localhost/zero')
    expect(message).toMatch('redis://[user:password@]host[:port]')
  })

  test('flags refuse what only looks like a number or a range', () => {
    for (const text of ['', ' ', '1x', 'Infinity'])
      expect(() => numberParser('--n')(text)).toThrow('--n')
    for (const text of ['5..2', '1..', '0', '1..2..3', '1.5'])
      expect(() => rangeParser('--k')(text)).toThrow('--k')
    expect(['3', '1..5'].map(rangeParser('--k'))).toEqual([
      [3, 3],
      [1, 5],
    ])
  })

  test('a setting is JSON if it can be, and text if not', () => {
    const parse = settingsParser('--option')
    expect(parse('b=x=1', parse('a=[1,2]'))).toEqual({ a: [1, 2], b: 'x=1' })
    expect(() => parse('a')).toThrow('name=value')
  })
})

describe('output', () => {
  test('text keeps its control characters in JSON, but never acts on a terminal', async () => {
    const args = [...all, '--option', `summary=${hostile}`]
    const [text, json] = [await vs(...args), await vs(...args, '--json')]
    for (const code of '\u001b\u009b\u202e') expect(text.stdout + json.stdout).not.toContain(code)
    expect(JSON.parse(json.stdout)).toMatchObject({
      summary: hostile,
      warnings: [],
      seconds: expect.any(Number),
    })
    expect(json.stderr).toBe('')
  })

  test('a table keeps a row to a line, and numbers to the right', () => {
    const rows = [
      ['a\nb', 1],
      ['c', 12.345],
      ['d', 0],
    ]
    expect(textTable(['name', 'n'], rows, { most: 2 }).split('\n')).toEqual([
      '  name     n',
      '  a\\nb     1',
      '  c     12.3',
      '  … and 1 more',
    ])
    expect(harmless('é\r\n')).toBe('é\\u000d\n')
  })

  test('a long output arrives whole', async () => {
    expect((await vsJson(...all, '--option', 'padding=5e6')).summary).toHaveLength(5e6)
  })

  test('a reader that closes the pipe causes no error', async () => {
    const { child, finished } = startVs(...all, '--option', 'padding=5e6')
    child.stdout.once('data', () => child.stdout.destroy())
    expect(await finished).toMatchObject({ status: 0, stderr: '' })
  })
})

describe('files', () => {
  test('--out and --report write their files and leave nothing else behind', async () => {
    const before = readdirSync(folder)
    await vsJson(...all, '--out', 'm.json', '--report', 'r.html')
    expect(readdirSync(folder).sort()).toEqual([...before, 'm.json', 'r.html'].sort())
    expect(JSON.parse(readFileSync(join(folder, 'm.json'), 'utf8')).selected).toEqual(['a', 'b'])
    expect(readFileSync(join(folder, 'r.html'), 'utf8')).toMatch(/^<!doctype html>/i)
  })

  test.each([
    '--out /dev/stdout >> log',
    '--out /dev/stderr 2>> log',
    '--out /dev/fd/7 7>> log',
    '--out - >> log',
    '--out log >> log',
  ])('%s adds to the log', (ending) => {
    const log = writeTemp('log', 'Yesterday.\n')
    shell(`"$@" ${ending}`, ...all)
    expect(readFileSync(log, 'utf8')).toMatch(/^Yesterday\.\n\{"format"/)
  })

  test('a link to a file that is not there yet stays a link', async () => {
    symlinkSync('target.json', join(folder, 'link.json'))
    await vsJson(...all, '--out', 'link.json')
    expect(readlinkSync(join(folder, 'link.json'))).toBe('target.json')
    expect(JSON.parse(readFileSync(join(folder, 'target.json'), 'utf8')).format).toBeDefined()
  })

  test('a write that is cut short leaves the old file whole', () => {
    const old = writeTemp('old.html', 'Last week.')
    const run = shell('ulimit -f 1; "$@"', ...all, '--report', old)
    expect(run.status).not.toBe(0)
    expect(readFileSync(old, 'utf8')).toBe('Last week.')
  })

  test('an input is never overwritten, under any name', async () => {
    const original = readFileSync(table, 'utf8')
    symlinkSync(table, join(folder, 'soft.csv'))
    linkSync(table, join(folder, 'hard.csv'))
    for (const name of ['./t.csv', 'soft.csv', 'hard.csv', 'plain.mjs']) {
      expect(await vsError(...all, '--out', name)).toMatch(/--out would overwrite/)
    }
    const run = shell('"$@" < t.csv', ...all.with(1, '-'), '--report', 't.csv')
    expect(String(run.stderr)).toMatch(/--report would overwrite/)
    expect(readFileSync(table, 'utf8')).toBe(original)
  })

  test.each([
    [['--out', 'absent/m.json'], /absent\/m.json.*folder does not exist/],
    [['--out', '--json'], /--out needs a value, but is followed by --json/],
    [['--out', '-h'], /--out needs a value/],
    [['--ignore', '--seed=3'], /--ignore needs a value/],
    [['--out', 'coef.csv'], /--out writes JSON, so "coef.csv" should end in .json/],
    [['--report', 'report.PDF'], /--report writes HTML/],
    [['--report', '.'], /names a folder/],
    [['--out', 'same', '--report', './same'], /--report would overwrite.*--out/],
  ])('%j is refused before the table is read', async (flags, message) => {
    expect(await vsError(...all.with(1, 'absent.csv'), ...flags)).toMatch(message)
  })
})
