import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { toDataset } from '@vs/core'
import { denseColumns, toSparse } from '@vs/core/columns'
import { readTableFile } from '@vs/io/node'
import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { cellsOf, codesOf, read, runs } from './helpers'

/** Every column written out, after core has checked the compressed arrays. */
function written({ columns, sparse, rowCount }) {
  const checked = toSparse({ ...sparse, rowCount }, 'x')
  return cellsOf({ columns: [...columns, ...denseColumns(checked, rowCount)] })
}

const readDense = async (text, options?) => written(await read(text, options))

const entry = fc.oneof(fc.constant(0), fc.double({ noNaN: true, noDefaultInfinity: true }))
/** Rows of one width, the first of which ends in a 1. */
const matrices = fc
  .integer({ min: 1, max: 6 })
  .chain((width) => fc.array(fc.array(entry, { minLength: width, maxLength: width })))
  .filter((rows) => rows.length > 0)
  .map((rows) => rows.map((row, i) => [...row.map((cell) => cell + 0), Number(i === 0)]))
const columnsOf = (rows) =>
  Object.fromEntries(rows[0].map((_, j) => [`x${j + 1}`, rows.map((row) => row[j])]))
const gap = fc.constantFrom(' ', '\t', '  ')
const lineEnd = fc.constantFrom('\n', '\r\n', ' \n\n')

describe('svmlight', () => {
  test('any matrix survives being written and read', async () => {
    const property = fc.asyncProperty(matrices, gap, lineEnd, async (rows, gap, lineEnd) => {
      const y = rows.map((_, i) => (i % 2 ? -1 : 0.125))
      const lines = rows.map((row, i) =>
        [y[i], ...row.flatMap((cell, j) => (cell ? `${j + 1}:${cell}` : []))].join(gap),
      )
      expect(await readDense(lines.join(lineEnd))).toEqual({ y, ...columnsOf(rows) })
    })
    await fc.assert(property, runs(200))
  })

  test('comments and query ids are left out, and feature 0 is x0', async () => {
    const table = await read('# by "sklearn\n+1 qid:3 0:2 2:1e-30 # a:b\n-1 qid:3 2:4 1:5\n+1')
    expect(written(table)).toEqual({
      y: [1, -1, 1],
      x0: [2, 0, 0],
      x1: [0, 5, 0],
      x2: [1e-30, 4, 0],
    })
    expect(codesOf(table)).toEqual(['query-ids'])
  })

  test('labels may be classes', async () => {
    expect((await readDense('+1 1:2\n2 1:3', { categorical: 'y' })).y).toEqual(['1', '2'])
    expect((await readDense('spam 1:2\nham 1:3')).y).toEqual(['spam', 'ham'])
  })

  test.each([
    ['1 1:2\n1 1:2\n0 2:x', 'Line 3 holds "x" where a finite number'],
    ['1 1:2\n1 1:2\n0 2:nan', 'Line 3 holds "nan"'],
    ['1 1:2\n1 1:2\n0 2 3', 'Line 3 holds "2" where a feature'],
    ['1 1:2\n1 1:2\n0 2:', 'Line 3 holds ""'],
    ['1,2 1:2\n1 1:2', 'Line 1 must start with one label'],
    ['1 99999999999:2', 'too many columns'],
  ])('%j is refused', (text, message) => expect(read(text)).rejects.toThrow(message))

  test('a title with a time in it is no feature', async () => {
    expect(cellsOf(await read('Run 12:30\ny,x\n1,2\n3,4'))).toEqual({ y: [1, 3], x: [2, 4] })
  })
})

describe('Matrix Market', () => {
  const file = (kind, body) => `%%MatrixMarket matrix ${kind}\n% a remark\n${body}\n`

  test('any matrix survives being written in any order and read', async () => {
    const property = fc.asyncProperty(matrices, gap, fc.nat(), async (rows, gap, turn) => {
      const entries = rows.flatMap((row, i) => row.map((cell, j) => [i + 1, j + 1, cell].join(gap)))
      const turned = [...entries.splice(turn % entries.length).reverse(), ...entries]
      const size = [rows.length, rows[0].length, turned.length].join(gap)
      const text = file('coordinate real general', [size, ...turned].join('\n'))
      expect(await readDense(text)).toEqual(columnsOf(rows))
    })
    await fc.assert(property, runs(200))
  })

  test.each([
    ['coordinate pattern general', '2 2 2\n1 2\n2 1', [0, 1, 1, 0]],
    ['coordinate integer general', '2 2 3\n1 2 4\n2 2 1\n1 2 3', [0, 0, 7, 1]],
    ['coordinate real symmetric', '2 2 2\n1 1 5\n2 1 .5', [5, 0.5, 0.5, 0]],
    ['coordinate real skew-symmetric', '2 2 1\n2 1 3', [0, 3, -3, 0]],
    ['array real general', '2 2\n1\n2\n0\n4', [1, 2, 0, 4]],
    ['array real symmetric', '2 2\n1\n2\n4', [1, 2, 2, 4]],
    ['array real skew-symmetric', '2 2\n2', [0, 2, -2, 0]],
  ])('%s is read', async (kind, body, cells) => {
    expect(Object.values(await readDense(file(kind, body))).flat()).toEqual(cells)
  })

  test.each([
    ['coordinate complex general', '1 1 1\n1 1 2 3', 'real numbers'],
    ['coordinate real general', '2 2\n1 1 2', 'Line 3 ("2, 2") must hold the size'],
    ['coordinate real general', '2 2 1\n3 1 2', 'within 2 rows and 2 columns'],
    ['coordinate real general', '2 2 1\n0 1 2', 'Line 4'],
    ['coordinate real general', '2 2 2\n1 1 2', 'announces 2 entries, but holds 1'],
    ['coordinate real general', '2 2 1\n1 1', 'a row, a column and a number'],
    ['coordinate real general', '2 2 999999999\n1 1 1', 'too many cells'],
  ])('%s with %j is refused', (kind, body, message) =>
    expect(read(file(kind, body))).rejects.toThrow(message),
  )

  const folder = mkdtempSync(join(tmpdir(), 'vs-io-'))
  afterAll(() => rmSync(folder, { recursive: true }))
  function readWith(text, options?) {
    const [matrix, other] = ['x.mtx', 'other'].map((name) => join(folder, name))
    writeFileSync(matrix, file('coordinate real general', '3 2 2\n1 1 5\n3 2 7'))
    writeFileSync(other, text)
    return readTableFile(matrix, { ...options, with: other })
  }

  test.each([
    ['a bare list', '4\n0\n2.5\n'],
    ['a table', 'Trial\nid,y\na,4\nb,0\nc,2.5'],
    ['a named list', 'y\n4\n0\n2.5'],
    ['a matrix', file('array real general', '3 1\n4\n0\n2.5')],
  ])('takes its response from %s', async (_, text) => {
    const data = toDataset(await readWith(text), { response: 'y' })
    expect([...data.responses[0].values]).toEqual([4, 0, 2.5])
    expect(data.sparse.names).toEqual(['x1', 'x2'])
  })

  test('takes classes from a bare list', async () => {
    expect(cellsOf(await readWith('b\na\nb')).y).toEqual(['b', 'a', 'b'])
    expect(cellsOf(await readWith('2\n1\n2', { categorical: 'y' })).y).toEqual(['2', '1', '2'])
  })

  test.each([
    ['y,z\n1,2\n3,4', 'has 2 rows, but the table that it goes with has 3'],
    ['y,x2\n1,2\n3,4\n5,7', 'Both files have a column "x2"'],
  ])('refuses to go with %j', (text, message) => expect(readWith(text)).rejects.toThrow(message))
})
