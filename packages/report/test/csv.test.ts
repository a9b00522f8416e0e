import fc from 'fast-check'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { groupsCsv, tableCsv } from '../src/csv'

test('each input row gets a line, and a row left out gets empty cells', () => {
  const groups = {
    labels: [2, null, 1],
    memberships: [
      [0.25, null, 1],
      [0.75, null, 1e-30],
    ],
  }
  expect(groupsCsv(groups)).toBe(
    '\ufeffrow,group,probability_1,probability_2\r\n1,2,0.25,0.75\r\n2,,,\r\n3,1,1,1e-30\r\n',
  )
})

test('the input keeps its blank lines, its signed numbers, and a column called group', () => {
  const input = { columns: ['id', 'group'], rows: [['007', '-1,5'], null, ['=1', '+2e-3']] }
  expect(groupsCsv({ labels: [1, 1], memberships: [[1, 1]] }, input).split('\r\n')).toEqual([
    '\ufeffrow,group,probability_1,id,group (input)',
    '1,1,1,007,"-1,5"',
    ',,,,',
    `2,1,1,"'=1",+2e-3`,
    '',
  ])
})

test('text that a spreadsheet would run is marked as text, and negative numbers stay numbers', () => {
  const formulas = ['=1+1', '+A1', '-x', '@SUM(A1)', '\t=1', ' =1', '=1\n+2']
  const csv = tableCsv({ columns: formulas, rows: [formulas.map(() => -1.5)] })
  const [header, row] = Papa.parse(csv, { delimiter: ',' }).data
  expect(header).toEqual(formulas.map((formula) => `'${formula}`))
  expect(row).toEqual(formulas.map(() => '-1.5'))
})

test('other text is read back as it was', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aé,;"\n =') }).map((rest) => `a${rest}`)
  const survives = (columns) => {
    const csv = tableCsv({ columns, rows: [] })
    expect(Papa.parse(csv, { delimiter: ',', newline: '\r\n' }).data[0]).toEqual(columns)
  }
  fc.assert(fc.property(fc.array(text, { minLength: 1 }), survives), { seed: 1 })
})
