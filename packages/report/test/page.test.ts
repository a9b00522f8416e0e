import { createRandom } from '@vs/core'
import { parseHTML } from 'linkedom'
import { expect, test } from 'vitest'
import { reportHtml } from '../src'

const open = (content) => parseHTML(reportHtml(content)).document
const texts = (page, selector) => [...page.querySelectorAll(selector)].map((e) => e.textContent)
const bars = (title, section) => ({
  kind: 'bars',
  title,
  section,
  axis: { label: '' },
  labels: ['a'],
  values: [1],
})
const data = { rowCount: 4, predictorNames: ['a', 'b', 'c'], responseNames: ['y'] }

test('a report gives the answer, the warnings, the views by section and then the settings', () => {
  const views = [bars('One', 'First'), bars('Two', 'Second'), bars('Three', 'First')]
  const page = open({
    result: {
      summary: 'Two groups. Both are large.',
      views,
      choice: { views: [bars('Two', 'Second'), bars('Four', 'Second')] },
      warnings: [{ code: 'rows', message: 'A row was left out.' }],
    },
    method: 'lasso-mle',
    options: {
      noise: undefined,
      criterion: { $criterion: { name: 'ebic', options: { gamma: 1 } } },
    },
    seed: 0,
    version: '1.2.3',
  })
  expect(texts(page, 'h1, h2, h3, li').join('|')).toBe(
    'Two groups. Both are large.|A row was left out.|First|One|Three|Second|Two|Four|How this was run',
  )
  expect(texts(page, 'dt, dd').join('|')).toBe(
    'method|lasso-mle|criterion|ebic|criterion.gamma|1|seed|0|vs version|1.2.3',
  )
})

test('a bare Selection gets a sentence and a list, and no made-up strengths', () => {
  const evidence = ['a', 'c'].map((name) => ({ name, strength: 1 }))
  const page = open({ result: { selected: ['a', 'c'], evidence }, data })
  expect(texts(page, 'h1')).toEqual(['Selected 2 of 3 predictors: a, c.'])
  expect(texts(page, 'th, td, svg')).toEqual(['variable', 'a', 'c'])
  expect(texts(open({ result: { selected: [] }, data }), 'h1, figure')).toEqual([
    'Selected none of 3 predictors.',
  ])
})

test('a Selection without views gets plots of its evidence, groups and candidates', () => {
  const result = {
    selected: ['a'],
    evidence: [
      { name: 'a', strength: 3 },
      { name: 'b', strength: 1 },
    ],
    groups: {
      labels: [1, 2, null, 1],
      memberships: [
        [1, 0.2, null, 0.7],
        [0, 0.8, null, 0.3],
      ],
    },
    candidates: [{ id: 'm', dimension: 3, logLikelihood: -5 }],
  }
  const page = open({ result, data })
  expect(texts(page, 'svg')).toHaveLength(3)
  expect(texts(page, 'td')).toEqual(['a', '3', 'Group 1', '2', 'Group 2', '1'])
})

test('the selected variables are not listed again if a view lists them', () => {
  const views = [{ kind: 'table', title: 'Mine', columns: ['name'], rows: [['a']] }]
  expect(texts(open({ result: { selected: ['a'], views } }), 'h3')).toEqual(['Mine'])
})

test('a faulty view is named, and the others are drawn', () => {
  const views = [{ kind: 'pie', title: 'Pie' }, { kind: 'table', title: 'Empty' }, bars('Bars')]
  const page = open({ result: { selected: ['a'], views } })
  expect(texts(page, 'figcaption').filter((text) => /^Cannot be drawn/.test(text))).toHaveLength(2)
  expect(texts(page, 'svg')).toHaveLength(1)
})

test('markup in any name stays text, and the file refers to no other', () => {
  const name = '"><img src=x>&lt;'
  const titled = { title: name, caption: name, section: name }
  const series = [name, 'b'].map((each) => ({ name: each, x: [0, 1], y: [0, 1] }))
  const page = open({
    title: name,
    source: name,
    data: { ...data, responseNames: [name] },
    options: { [name]: name },
    result: {
      selected: [name],
      warnings: [{ code: name, message: `${name}!` }],
      views: [
        { ...bars(), ...titled, labels: [name] },
        { ...titled, kind: 'plot', x: { label: name }, y: { label: name }, curves: series },
        { ...titled, kind: 'heatmap', rows: [name], columns: [name], values: [[1]], label: name },
      ],
    },
  })
  expect(texts(page, 'img, script, link, [src], [href]:not([href^="#"])')).toEqual([])
  expect(texts(page, 'td, li')).toEqual([`${name}!`, name])
  expect(texts(page, 'text').filter((text) => text === name)).toHaveLength(7)
})

test('plots of 100,000 points make a small file that says so and keeps the outlier', () => {
  const x = Array.from({ length: 100_000 }, createRandom(1).normal)
  const points = [{ name: 'rows', x, y: x.with(12_345, 1000) }]
  const view = { kind: 'plot', title: 'Rows', x: { label: 'x' }, y: { label: 'y' }, points }
  const html = reportHtml({ result: { views: Array(20).fill(view) } })
  expect(html.length).toBeLessThan(1e6)
  expect(html).toMatch(/Showing \d+ of 100,000 points/)
  expect(html).toContain('>1000</text>')
})

test('a column of numbers shares its decimals unless that would cost digits', () => {
  const rows = [
    [-2, 12_345, 1e-7],
    [1.8867, 2020, 31.4159],
  ]
  const views = [{ kind: 'table', title: '', columns: ['a', 'b', 'c'], rows }]
  expect(texts(open({ result: { views } }), 'td').join(' ')).toBe(
    '−2.00 12,345 1e-7 1.89 2020 31.42',
  )
})

test('shortened names, and values that a log scale cannot show, are captioned', () => {
  const points = [{ name: 'a', x: [1, 2, 3], y: [0, -1, 5] }]
  const views = [
    { ...bars('Long'), labels: ['a very long name indeed, and then some more of it'] },
    { ...bars('Whole'), labels: ['R&D <5'] },
    { kind: 'plot', title: 'Log', x: { label: 'x' }, y: { label: 'y', log: true }, points },
  ]
  expect(texts(open({ result: { views } }), 'figcaption')).toEqual([
    'Some names are shortened or left out, for room.',
    'The log scale leaves out 2 values of 0 or less.',
  ])
})
