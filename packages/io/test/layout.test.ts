import { LIMITS } from '@vs/io'
import { describe, expect, test } from 'vitest'
import { cellsOf, codesOf, read, readCells } from './helpers'

const HEADER = 'city,y,x'
const DATA = ['Oslo,1.5,-2', 'Bern,2.25,4', 'Oslo,3,10', 'Bern,0.5,7']
const CLEAN = [HEADER, ...DATA].join('\n')
const EXPECTED = {
  city: ['Oslo', 'Bern', 'Oslo', 'Bern'],
  y: [1.5, 2.25, 3, 0.5],
  x: [-2, 4, 10, 7],
}

describe('a file gives the clean table when saved with', () => {
  test.each(
    Object.entries({
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      CR: CLEAN.replaceAll('\n', '\r'),
      'mixed line ends': CLEAN.replace('\n', '\r\n').replace('-2\n', '-2\r'),
      tabs: CLEAN.replaceAll(',', '\t'),
      bars: CLEAN.replaceAll(',', '|'),
      'semicolons and decimal commas': CLEAN.replaceAll(',', ';').replaceAll('.', ','),
      'columns lined up by spaces': CLEAN.replaceAll(',', '   ').replace(/^/gm, ' '),
      'padded cells': CLEAN.replaceAll(',', ' \u00a0, '),
      'padded quotes': CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(',', ', '),
      'empty rows': `\n${CLEAN.replaceAll('\n', '\n,,\n  \n')}\n\n`,
      'a delimiter after every row': CLEAN.replace(/$/gm, ','),
      'a delimiter after the data rows only': [HEADER, ...DATA.map((row) => `${row},`)].join('\n'),
      'an empty first column': CLEAN.replace(/^/gm, ','),
      "NumPy's commented header": `# ${CLEAN}`,
      "NumPy's commented header between spaces": `# ${CLEAN.replaceAll(',', ' ')}`,
      'a space after the last quote': CLEAN.replace(/[^,\n]+/g, '"$&"').replace(/$/gm, ' '),
    }),
  )('%s', async (_, text) => {
    const table = await read(text)
    expect(cellsOf(table)).toEqual(EXPECTED)
    expect(table.warnings).toEqual([])
  })

  test.each(
    Object.entries({
      'a title': `Survey of 2024\n\n${CLEAN}`,
      'a title with a comma': `Survey, spring\n${CLEAN}`,
      'a padded title': `Survey,,\n,,\n${CLEAN}`,
      'export details': `# Exported: today\nSource:,lab\nRows:,4\n${CLEAN}`,
      'a long preamble': `${'# a remark\n'.repeat(120)}${CLEAN}`,
      "Excel's sep line": `sep=;\n${CLEAN.replaceAll(',', ';')}`,
      'group names': `Place,Measures,\n${CLEAN}`,
      'repeated group names': `Place,Measures,Measures\n${CLEAN}`,
      units: [HEADER, ',kg,m', ...DATA].join('\n'),
      'a code fence': `\`\`\`csv\n${CLEAN}\n\`\`\``,
      totals: `${CLEAN}\nTotal,7.25,19`,
      'means, spreads and a note': `${CLEAN}\nMean,1.81,4.75\nSD,1.07,5.12\n\nSource: our lab`,
    }),
  )('%s, and says what it skipped', async (_, text) => {
    const table = await read(text)
    expect(cellsOf(table)).toEqual(EXPECTED)
    expect(codesOf(table)).toContain('rows-skipped')
  })
})

test('decimal commas are not taken for delimiters in a table that is mostly text', async () => {
  const rows = ['a;b;c;d;e;31,953;-89,234', 'f;g;h;i;j;30,685;-95,017', 'k;l;m;n;o;38,9;-4,56']
  const lines = ['v;w;x;y;z;north;east', ...Array(20).fill(rows).flat()]
  expect((await readCells(lines.join('\n'), { decimal: ',' })).east[2]).toBe(-4.56)
})

test('a lone column keeps its decimal commas', async () => {
  expect(await readCells('x\n1,5\n2,5')).toEqual({ x: [1.5, 2.5] })
})

test.each([
  ['doubled', 'y,g\n1,"12"" pipe"\n2,"C:\\"', ['12" pipe', 'C:\\']],
  ["escaped as by R's write.table", '"y" "g"\n1 "12\\" pipe"\n2 "\\"a\\""', ['12" pipe', '"a"']],
  ['bare', 'y,g\n1,12" pipe\n2,a""', ['12" pipe', 'a""']],
])('a quote in a cell may be %s', async (_, text, labels) => {
  expect((await readCells(text)).g).toEqual(labels)
})

test.each([
  ['tab', '\t'],
  ['::', '::'],
  ['§', '§'],
])('the delimiter may be given as %s', async (delimiter, text) => {
  expect(await readCells(CLEAN.replaceAll(',', text), { delimiter })).toEqual(EXPECTED)
})

test.each([
  ['repeated, as pandas writes them', ',h,h,w,w\n,mean,sd,mean,sd\nsite,,,,'],
  ['left out beside the first', 'site,h,,w,\n,mean,sd,mean,sd'],
])('two headings are joined where names repeat, with the groups %s', async (_, head) => {
  const table = await read(`${head}\na,1.5,2,3,4\nb,5,6,7,9\nc,1,1,2,2`)
  expect(Object.keys(cellsOf(table))).toEqual(['site', 'h.mean', 'h.sd', 'w.mean', 'w.sd'])
  expect(table).toMatchObject({ rowCount: 3, warnings: [] })
})

test('the delimiter of a very wide table is judged on its data too', async () => {
  const names = Array.from({ length: 8000 }, (_, j) => `a long name of a gene and its alias|${j}`)
  const table = await read(`${names}\n${names.map(() => 1)}\n${names.map(() => 2)}`)
  expect(table.columns).toHaveLength(names.length)
})

test('sums without a label are skipped', async () => {
  expect((await readCells('y,x\n1.1,2.3\n2.2,1\n3.3,5\n6.6,8.3')).y).toEqual([1.1, 2.2, 3.3])
})

test.each([
  ['a level called Average', 'grade,y\nAverage,1\nGood,3\nAverage,2', 3],
  ['a row called Total that is no sum', `${CLEAN}\nTotal,1,1`, 5],
  ['small numbers that sum by chance', 'y,x\n1,1\n-1,0\n1,1\n1,2', 4],
  ['a first row of missing cells', 'y,x\nNA,None\n1,2\n3,5', 3],
  ['a first row with one word', 'y,x\n1,oops\n1,2\n3,5', 3],
  ['the first row of a table of text', ',b\nr,s\nt,u\nv,s', 3],
])('%s stays in the data', async (_, text, rowCount) => {
  expect((await read(text)).rowCount).toBe(rowCount)
})

test("R's row names become a column, whether or not the header has a cell for them", async () => {
  const expected = { 'column 1': ['a', 'b'], y: [1, 3], x: [2, 4] }
  expect(await readCells('"","y","x"\n"a",1,2\n"b",3,4')).toEqual(expected)
  expect(await readCells('"y" "x"\n"a" 1 2\n"b" 3 4')).toEqual(expected)
})

test('numbers may name columns, but a first row of data is refused', async () => {
  expect((await readCells('Spectra\nfat,900,902\n1,2,3\n4,5,6'))[900]).toEqual([2, 5])
  expect((await readCells('0,1,2\n1,2,7\n4,5,6'))[2]).toEqual([7, 6])
  await expect(read('1.5,2\n3,4')).rejects.toThrow(/holds numbers.*--header/)
  expect(await readCells('1.5,2\n3,4', { header: 0 })).toEqual({ x1: [1.5, 3], x2: [2, 4] })
})

test('the header option counts lines, empty ones too', async () => {
  expect(await readCells('a,b\n\ny,x\n1,2', { header: 3 })).toEqual({ y: [1], x: [2] })
  await expect(read('a,b\n\ny,x\n1,2', { header: 2 })).rejects.toThrow('line 2 is empty')
})

test('namesakes are both renamed, so that neither passes for the other', async () => {
  const table = await read('y,x,y,__proto__\n1,2,3,4')
  expect(table.columns.map(({ name }) => name)).toEqual([
    'y (column 1)',
    'x',
    'y (column 3)',
    '__proto__',
  ])
  expect(codesOf(table)).toEqual(['repeated-name'])
})

test('a remark beside the table is left out', async () => {
  const table = await read('y,x,\n1,2,check this\n3,4,\n5,7,')
  expect(cellsOf(table)).toEqual({ y: [1, 3, 5], x: [2, 4, 7] })
  expect(codesOf(table)).toEqual(['unnamed-column'])
})

test.each([
  ['y,x\n1,2\n\n3,4,5\n6,7', 'Row 2 (line 4) has 3 cells, but the header has 2'],
  ['y,x,z\n1,2,3\n4,5,6\n7,8', 'Row 3 (line 4) has 2 cells'],
  ['y,x\n1,2\n3,"open\n4,5', 'Line 3 has a quoted cell'],
  ['y,x,t\n1,2,"a\nb"\n2,3,"c\r\nd"\n3,4\n5,6,e', 'Row 3 (line 6) has 2 cells'],
  ['y,t\n1,"a\nb"\n2,"c"d\n3,e', 'Line 4 has a quoted cell'],
  ['y,x\n', 'no data rows'],
  [' \n,\n', 'empty'],
])('%j is refused', async (text, message) => {
  await expect(read(text)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  })
})

test('a table past the limit on cells is refused before they are stored', async () => {
  const width = 20_000
  const header = Array.from({ length: width }, (_, j) => `x${j}`).join()
  const text = `${header}\n${`${'1,'.repeat(width - 1)}1\n`.repeat(8)}${'1\n'.repeat(LIMITS.cells / width)}`
  await expect(read(text)).rejects.toThrow('the limit is 250,000,000')
})
