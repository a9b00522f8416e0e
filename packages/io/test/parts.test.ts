import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { readTableParts } from '@vs/io/node'
import { afterAll, describe, expect, test } from 'vitest'
import { cellsOf, read, readCells } from './helpers'

describe('reading some columns', () => {
  test('gives those alone, by patterns or by a function', async () => {
    const text = 'y,x1,note,x2\n1,2,a,3\n4,5,b,7\nSource: our lab'
    expect(await readCells(text, { columns: 'y,x*' })).toEqual({
      y: [1, 4],
      x1: [2, 5],
      x2: [3, 7],
    })
    expect(await readCells(text, { columns: (names) => names.slice(-1) })).toEqual({ x2: [3, 7] })
    await expect(read(text, { columns: 'notes' })).rejects.toThrow('Did you mean "note"?')
  })

  test('still takes the decimal mark and the label of a total from the others', async () => {
    const text = 'city;x;z\nOslo;1,234;0.5\nBern;2,000;1.5\nOslo;3,100;1\nTotal;6,334;3'
    expect(await readCells(text, { columns: 'x' })).toEqual({ x: [1234, 2000, 3100] })
  })
})

describe('a long file read in parts', () => {
  const COUNT = 5000
  const filler = 'z'.repeat(1000)
  const lines = (cellsOf) => Array.from({ length: COUNT }, (_, i) => `${cellsOf(i)};${filler}`)
  const plain = lines((i) => `${i};${i % 7}.5;g${i % 3}`)
  const late = (usual, last) => lines((i) => `${i};${i < COUNT - 9 ? usual : last};a`)
  const sums = [(COUNT * (COUNT - 1)) / 2, plain.reduce((sum, _, i) => sum + (i % 7) + 0.5, 0)]

  const folder = mkdtempSync(join(tmpdir(), 'vs-io-'))
  const path = join(folder, 'long.csv')
  afterAll(() => rmSync(folder, { recursive: true }))

  async function readParts(bytes) {
    const parts = []
    writeFileSync(path, bytes)
    for await (const part of readTableParts(path, { columns: 'y,x,g' })) parts.push(cellsOf(part))
    return parts
  }

  test.each([
    ['nothing odd', plain, 3],
    ['unlabelled sums', [...plain, `${sums.join(';')};;`], 3],
    ['a note', [...plain, 'Source: our lab'], 3],
    ['a quote escaped by a backslash', [...plain, '1;2.5;"a\\" b";'], 4],
    ['thousands that only the end proves', late('1,234', '0.5'), 1],
    ['days that only the end tells from months', late('01/02/2024', '01/31/2024'), 1],
  ])('with %s gives the rows of the whole', async (_, lines, count) => {
    const text = ['Trial', 'y;x;g;filler', ...lines].join('\n')
    const parts = await readParts(Buffer.from(text))
    const whole = await readCells(text, { columns: 'y,x,g' })
    expect(parts).toHaveLength(count)
    for (const name of ['y', 'x', 'g']) {
      expect(parts.flatMap((part) => part[name]).join()).toBe(whole[name].join())
    }
  })

  test('may be left early, and is refused by its path', async () => {
    writeFileSync(path, ['y;x;g;filler', ...plain, '1;2'].join('\n'))
    for await (const part of readTableParts(path)) if (part.rowCount > 0) break
    await expect(readParts(['y;x;g;filler', ...plain, '1;2'].join('\n'))).rejects.toThrow(
      `long.csv: Row ${COUNT + 1} (line ${COUNT + 2}) has 2 cells`,
    )
  })

  test('names a late fault by its row in the file, through gzip too', async () => {
    const parts = await readParts(gzipSync(['y;x;g;filler', ...late('2.5', 'oops')].join('\n')))
    expect(parts.at(-1).x).toContain(`"oops" in row ${COUNT - 8}`)
  })
})
