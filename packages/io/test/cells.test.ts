import { describe, expect, test } from 'vitest'
import { codesOf, read, readCells, readColumn } from './helpers'

describe('numbers', () => {
  test.each([
    [
      ['1e3', '-2.5E-2', '+.5', '7.'],
      [1000, -0.025, 0.5, 7],
    ],
    [
      ['−3', '(4.5)', '6-', '１２.５'],
      [-3, -4.5, -6, 12.5],
    ],
    [
      ['1,234.5', '12,000', '1,23,456', '3'],
      [1234.5, 12000, 123456, 3],
    ],
    [
      ['1.234,5', '12.000', '1,5e2'],
      [1234.5, 12000, 150],
    ],
    [
      ['1\u202f234,5', "1'000"],
      [1234.5, 1000],
    ],
    [
      ['$1,200.50', '-$3', '($4)', '$(1,000.5)', '$ (6)'],
      [1200.5, -3, -4, -1000.5, -6],
    ],
    [
      ['7%', '12.5 %'],
      [0.07, 0.125],
    ],
    [
      ['12 kg', '3.5kg'],
      [12, 3.5],
    ],
  ])('%j are read as %j', async (cells, values) => {
    expect(await readColumn(cells)).toEqual(values)
  })

  test.each(['', 'NA', 'n/a', 'NaN', 'null', 'None', '.', '?', '-', '#N/A', '#DIV/0!'])(
    '%j among numbers is missing',
    async (cell) => expect(await readColumn([cell, '1', '2'])).toEqual([null, 1, 2]),
  )

  test('numbers that contradict the given decimal mark are a fault', async () => {
    expect(await readColumn(['1,5', '2,5', '3'], ';', { decimal: '.' })).toContain('"1,5" in row 1')
    expect(await readColumn(['1,5', '-'], ';', { decimal: '.' })).toContain('"1,5" in row 1')
  })

  test('None among a few doses may be zero, so it is a fault until it is declared', async () => {
    const cells = ['None', '10mg', '20mg', '10mg']
    expect(await readColumn(cells)).toMatch(/"None" in row 1.*zero or missing/)
    expect(await readColumn(cells, ',', { missing: ['None'] })).toEqual([null, 10, 20, 10])
  })

  test('declared spellings are missing too', async () => {
    const options = { missing: ['-999', 'ND'] }
    expect(await readColumn(['ND', '-999.0', 'NA', '2'], ',', options)).toEqual([
      null,
      null,
      null,
      2,
    ])
  })

  test("1,234 is settled by the file's other columns, wherever the proof stands", async () => {
    const rows = '1,234;2\n'.repeat(300)
    expect((await readCells(`x;y\n${rows}5;0.5`)).x[0]).toBe(1234)
    expect((await readCells(`x;y\n${rows}5;0,5`)).x[0]).toBe(1.234)
  })

  test.each([
    [',', '1,234', 1234, 1.234],
    [';', '1.234', 1.234, 1234],
  ])(
    'between %j, %s beside whole numbers needs the option',
    async (delimiter, cell, point, comma) => {
      expect(await readColumn([cell, '5'], delimiter)).toMatch(/row 1, which may be.*--decimal/)
      expect(await readColumn([cell, '5'], delimiter, { decimal: '.' })).toEqual([point, 5])
      expect(await readColumn([cell, '5'], delimiter, { decimal: ',' })).toEqual([comma, 5])
    },
  )

  test.each([
    [['1', 'oops', '3'], '"oops" in row 2'],
    [['1', '0x10', '3'], '"0x10" in row 2'],
    [['<0.1', '<0.1', '<0.1', '0.4', '0.7'], '"<0.1" in row 1'],
    [[...Array(50).fill('ND'), '0.4', '0.7'], '"ND" in row 1'],
    [['1', '-Inf', '3'], '"-Inf" in row 2, which is not finite'],
    [['1', '1e999', '3'], 'not finite'],
    [['1.5', '2,5'], 'mixes decimal points'],
    [['1 kg', '2 kg', '300 g'], 'mixes units'],
    [['0.05', '7%'], 'with a unit ("7%" in row 2)'],
  ])('%j make a faulty column, never a category', async (cells, message) => {
    expect(await readColumn(cells)).toContain(message)
    expect(await readColumn(cells)).toMatch(/^Column "x"/)
  })
})

describe('text', () => {
  test.each([
    [['None', 'Mild', '-', 'None']],
    [['-', '+', '-']],
    [['None', 'None']],
    [['AA', 'Aa', 'aa']],
    [['A', 'a', 'A']],
    [['1 poor', '1 poor', '2 fair']],
    [['01', 'A', 'B', 'C']],
    [['Q1', 'Q2', '1st']],
  ])('%j stay as they are', async (cells) => expect(await readColumn(cells)).toEqual(cells))

  test('padding and composed accents make no new level', async () => {
    expect(await readColumn([' Genève', 'Gene\u0300ve\u00a0', 'a  b'])).toEqual([
      'Genève',
      'Genève',
      'a b',
    ])
  })

  test('labels that differ in case take the commonest spelling, with a warning', async () => {
    const table = await read('y,x\n1,male\n2,Male\n3,Male\n4,F\n5,f')
    expect(table.columns[1].levels).toEqual(['F', 'Male'])
    expect(codesOf(table)).toEqual(['levels-merged'])
    expect(await readColumn(['Oslo.', 'Oslo', 'Ｏslo', 'Oslo', 'b'])).toEqual([
      ...Array(4).fill('Oslo'),
      'b',
    ])
    expect(await readColumn(['TRUE', 'False', 'true'])).toEqual(['true', 'false', 'true'])
  })

  test('a column that starts empty is still text', async () => {
    expect((await readColumn([...Array(50).fill(''), 'a', 'b'])).slice(-3)).toEqual([
      null,
      'a',
      'b',
    ])
  })

  test('declared spellings free NA to be a label', async () => {
    expect(await readColumn(['NA', 'EU', ''], ',', { missing: [''] })).toEqual(['NA', 'EU', null])
  })

  test('a categorical column keeps its text, even in one row and another letter case', async () => {
    const categorical = ['code', 'flag', 'day', 'absent']
    expect(await readCells('CODE,flag,day,x\n01,TRUE,2024-01-31,01', { categorical })).toEqual({
      CODE: ['01'],
      flag: ['TRUE'],
      day: ['2024-01-31'],
      x: [1],
    })
  })
})

describe('dates', () => {
  const [FEBRUARY_1, JANUARY_31] = [19754, 19753]

  test.each([
    ['2024-02-01', '2024-01-31'],
    ['2024/2/1', '2024/1/31'],
    ['01/02/2024', '31/01/2024'],
    ['2/1/24', '1/31/24'],
    ['01.02.2024', '31.01.2024'],
    ['1 Feb 2024', '31-JAN-24'],
    ['February 1, 2024', 'Jan 31, 2024'],
    ['2024-02-01T01:30:00+01:30', '2024-01-31 12:00 AM'],
  ])('%s and %s are days since 1970', async (one, other) => {
    expect(await readColumn([one, 'NA', other])).toEqual([FEBRUARY_1, null, JANUARY_31])
  })

  test('a day that may be a month is a fault', async () => {
    expect(await readColumn(['01/01/2024', '01/02/2024'])).toContain('"01/02/2024" in row 2')
  })

  test('a column with a day that does not exist is text', async () => {
    expect(await readColumn(['2023-02-28', '2023-02-29'])).toEqual(['2023-02-28', '2023-02-29'])
  })
})
