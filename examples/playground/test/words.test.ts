import { matchNames } from '@vs/core/columns'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { commandLine, DEFAULT_JOB, rolesOf } from '../src/job'
import { inPageWords } from '../src/wording'

const genes = Array.from({ length: 5000 }, (_, j) => `gene${j}`)
const source = { file: { name: 'my table.csv' }, options: {} }

test('thousands of columns make a short command', () => {
  const job = { ...DEFAULT_JOB, response: ['y'], listed: genes, listedAs: 'predictors' }
  expect(commandLine(source, job, rolesOf(job, ['y', 'age', ...genes]))).toBe(
    "vs cluster 'my table.csv' --response y --predictors 'gene*' --clusters 1..5 --seed 1 --report report.html",
  )
  const searched = { ...job, listed: genes.filter((name) => name.includes('7')), searches: ['*7*'] }
  expect(rolesOf(searched, genes).predictors).toEqual(['*7*'])
})

test('a shortened list names exactly the columns chosen', () => {
  const names = [...genes.slice(0, 6), 'gene_set', ...[1, 2, 3, 4, 5].map((j) => `x${j}`)]
  const isExact = (left) => {
    const response = names.filter((name) => !left.includes(name))
    const roles = rolesOf({ ...DEFAULT_JOB, response, searches: ['*e*'] }, names)
    expect(matchNames('', roles.response, names).sort()).toEqual(response.sort())
  }
  fc.assert(fc.property(fc.subarray(names, { maxLength: 2 }), isExact), { seed: 1 })
})

test.each([
  ['Use --decimal comma.', 'Use “Decimal mark” comma.'],
  ['Give --weight-kind counts.', 'Give “Kind of weights” counts.'],
  ['alpha must be below 1; got 2.', '“Risk of a false pick” must be below 1; got 2.'],
  ['Try --stability 100.', 'Try the vs command’s --stability 100.'],
  ['Column "--decimal" is constant.', 'Column "--decimal" is constant.'],
])('%s is put in the words of the page', (message, expected) => {
  expect(inPageWords(message)).toBe(expected)
})
