import fc from 'fast-check'
import { DOMParser } from 'linkedom'
import { SaxesParser } from 'saxes'
import { expect, test, vi } from 'vitest'
import { barsSvg, createPalette, heatMapSvg, plotSvg, viewSvg } from '../src'

const parse = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml')
const all = (svg, selector) => [...parse(svg).querySelectorAll(selector)]
const texts = (svg, label) => all(svg, `[aria-label="${label}"] text`).map((t) => t.textContent)
const number = (element, name) => Number(element.getAttribute(name))
const plot = (parts) => ({
  kind: 'plot',
  title: '',
  x: { label: 'x' },
  y: { label: 'y' },
  ...parts,
})

/** Where each tick of an axis stands, by its text. */
function tickPositions(svg, axis) {
  const ticks = all(svg, `[aria-label="${axis}-axis tick label"] text`)
  const position = (tick) =>
    Number(tick.getAttribute('transform').match(/[\d.]+/g)['xy'.indexOf(axis)])
  return Object.fromEntries(ticks.map((tick) => [tick.textContent, position(tick)]))
}

test('a point stands at the ticks of its values, also on a reversed logarithmic axis', () => {
  const points = [{ name: 'a', x: [1, 10, 1000], y: [-2, 0.5, 2] }]
  const svg = plotSvg(plot({ x: { label: 'λ', log: true, reverse: true }, points }))
  const [x, y] = [tickPositions(svg, 'x'), tickPositions(svg, 'y')]
  const [first, second] = all(svg, 'circle')
  expect(number(first, 'cy')).toBeCloseTo(y['−2'], 0)
  expect(number(second, 'cx')).toBeCloseTo(x[10], 0)
  expect(x[1] - x[10]).toBeCloseTo(x[10] - x[100], 0)
  expect(x[1]).toBeGreaterThan(x[10])
})

test('ticks differ from one another whatever the units and the offset', () => {
  for (const [offset, unit] of [
    [0, 1e-12],
    [1e9, 1],
    [-1e6, 0.01],
    [0, 1e15],
  ]) {
    const y = [0, 1, 5].map((value) => offset + value * unit)
    const ticks = texts(plotSvg(plot({ curves: [{ name: 'a', x: y, y }] })), 'y-axis tick label')
    expect(new Set(ticks).size).toBe(6)
  }
})

test('large ticks are grouped in thousands, or are powers of ten on a long logarithmic axis', () => {
  const curves = [{ name: 'a', x: [0.01, 1e4], y: [0, 4e4] }]
  const svg = plotSvg(plot({ x: { label: 'x', log: true }, curves }))
  expect(texts(svg, 'x-axis tick label')).toEqual([
    '10⁻²',
    '10⁻¹',
    '10⁰',
    '10¹',
    '10²',
    '10³',
    '10⁴',
  ])
  expect(texts(svg, 'y-axis tick label')).toEqual(['0', '10,000', '20,000', '30,000', '40,000'])
})

test('a sequential heat map looks the same whatever the offset of its values', () => {
  const fills = (offset) => {
    const values = [[0, 1, 4].map((value) => value + offset)]
    const view = { rows: ['r'], columns: ['a', 'b', 'c'], values, label: '', scale: 'sequential' }
    return all(heatMapSvg(view), '[aria-label="cell"] rect').map((cell) =>
      cell.getAttribute('fill'),
    )
  }
  expect(fills(1000)).toEqual(fills(0))
})

test('counts get whole ticks, and categories their names', () => {
  const y = { label: 'y', levels: ['low', 'high'] }
  const svg = plotSvg(plot({ y, points: [{ name: 'a', x: [1, 3], y: [0, 1] }] }))
  expect(texts(svg, 'x-axis tick label')).toEqual(['1', '2', '3'])
  expect(texts(svg, 'y-axis tick label')).toEqual(['low', 'high'])
})

test('histograms stack', () => {
  const histograms = [
    { name: 'a', x: [0, 1], y: [2] },
    { name: 'b', x: [0, 1], y: [6] },
  ]
  const [lower, upper] = all(plotSvg(plot({ histograms })), '[aria-label="rect"] rect')
  expect(number(upper, 'y') + number(upper, 'height')).toBeCloseTo(number(lower, 'y'), 0)
  expect(number(upper, 'height') / number(lower, 'height')).toBeCloseTo(3, 1)
})

test('a name keeps its colour from plot to plot, and no two names of a plot share one', () => {
  const palette = createPalette()
  const first = palette(['Group 1', 'Group 2'])
  palette(['models'])
  const later = palette(['Group 2', 'Group 1', 'models', 'chosen'])
  expect(later.get('Group 1')).toBe(first.get('Group 1'))
  expect(later.get('Group 2')).toBe(first.get('Group 2'))
  expect(new Set(later.values()).size).toBe(4)
})

test('the legend counts the series that the palette has no colour for', () => {
  const curves = Array.from({ length: 25 }, (_, j) => ({ name: `x${j}`, x: [0, 1], y: [0, j] }))
  expect(texts(plotSvg(plot({ curves })), 'text').slice(-2)).toEqual(['x9', '15 more'])
})

test('bars are as long as their values, even under equal labels, and differ at the threshold', () => {
  const view = {
    axis: { label: '' },
    labels: ['a', 'a', 'b'],
    values: [0.9, 0.6, 0.3],
    threshold: 0.6,
  }
  const bars = all(barsSvg(view), '[aria-label="bar"] rect')
  const [long, middle, short] = bars.map((bar) => bar.getAttribute('fill'))
  expect(number(bars[0], 'width') / number(bars[2], 'width')).toBeCloseTo(3, 1)
  expect(middle).toBe(long)
  expect(short).not.toBe(long)
})

test('a heat map is red above zero, blue below, and blank at null', () => {
  const view = {
    rows: ['r', 's'],
    columns: ['c', 'd'],
    values: [
      [5, -1],
      [null, 0],
    ],
    label: '',
  }
  const cells = all(heatMapSvg({ ...view, scale: 'diverging' }), '[aria-label="cell"] rect')
  const redness = cells.map((cell) => {
    const [red, , blue] = cell.getAttribute('fill').match(/\d+/g)
    return red - blue
  })
  expect(cells.map((cell) => cell.textContent)).toEqual(['r, c: 5', 'r, d: −1', 's, d: 0'])
  expect(redness[0]).toBeGreaterThan(30)
  expect(redness[1]).toBeLessThan(-30)
  expect(Math.abs(redness[2])).toBeLessThan(10)
})

const name = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 60 }),
  fc.constantFrom('</text><script>', 'a\u00a0&b', '__proto__', '2020-01-01', '12'),
)
const value = fc.oneof(
  fc.integer({ min: -3, max: 3 }),
  fc.tuple(fc.integer(), fc.integer({ min: -30, max: 30 })).map(([m, e]) => m * 10 ** e),
)
const axis = fc.record({ label: name, log: fc.boolean(), reverse: fc.boolean() })
const anyView = fc.nat(5).chain((length) => {
  const list = (item) => fc.array(item, { minLength: length, maxLength: length })
  const series = fc.array(fc.record({ name, x: list(value), y: list(value) }), { maxLength: 2 })
  const rules = list(fc.record({ axis: fc.constantFrom('x', 'y'), value, label: name }))
  const view = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields })
  return fc.oneof(
    view('plot', { x: axis, y: axis, points: series, curves: series, rules }),
    view('bars', { axis, labels: list(name), values: list(value), threshold: value }),
    view('heatmap', {
      rows: list(name),
      columns: list(name),
      values: list(list(fc.option(value))),
      label: name,
      scale: fc.constantFrom('diverging', 'sequential'),
    }),
  )
})

test('any view gives well-formed XML with finite geometry, and prints nothing', () => {
  const warn = vi.spyOn(console, 'warn')
  const isSound = (view) => {
    const svg = viewSvg(view)
    new SaxesParser({ xmlns: true }).write(svg).close()
    expect(svg).not.toMatch(/<script|="[^"<>]*(NaN|Infinity|undefined)|(width|height)="-/)
  }
  fc.assert(fc.property(anyView, isSound), { seed: 1, numRuns: 150 })
  expect(warn).not.toHaveBeenCalled()
})

test('a cell without a value is hatched and explained, and the least value is not white', () => {
  const view = {
    rows: ['r'],
    columns: ['a', 'b'],
    label: '',
    scale: 'sequential',
    blank: 'no rows',
  }
  const gappy = heatMapSvg({ ...view, values: [[0, null]] })
  expect(all(gappy, '[aria-description="hatching"]')).toHaveLength(2)
  expect(texts(gappy, 'text')).toContain('no rows')
  const [red] = all(gappy, '[aria-label="cell"] rect')[0].getAttribute('fill').match(/\d+/g)
  expect(Number(red)).toBeLessThan(225)
  expect(heatMapSvg({ ...view, values: [[0, 1]] })).not.toMatch(/hatching|no rows/)
})

test('a rug has one tick for each place that holds data, within the plot', () => {
  const curves = [{ name: 'a', x: [0, 10], y: [0, 1] }]
  const svg = plotSvg(plot({ curves, rug: [...Array(5000).fill(0), 4, 10, 99] }))
  expect(all(svg, '[aria-description="rug"] path')).toHaveLength(3)
})

test('labelled curves are named in the order of their ends, and those left over are counted', () => {
  const curves = Array.from({ length: 25 }, (_, j) => ({ name: `x${j}`, x: [0, 1], y: [0, j] }))
  const [more, ...names] = texts(plotSvg(plot({ curves, labelCurves: true })), 'text')
  expect(names).toEqual(names.map((_, j) => `x${j}`).toReversed())
  expect(more).toBe(`${25 - names.length} more`)
  expect(names.length).toBeGreaterThan(15)
})
