import type * as Plot from '@observablehq/plot'
import type { Axis } from '@vs/core'
import { extent, range, ticks } from 'd3-array'
import { fitText, formatValue, widest } from './text'

const PIXELS_PER_TICK = 60
const TICK_GAP = 16
/** Keeps marks at the ends of the data clear of the plot's edges. */
export const INSET = 8
export const WIDEST_LABEL = 150

/** An axis with its ticks chosen, so that the margins can be made to fit them. */
export interface Scale {
  readonly options: Plot.ScaleOptions
  readonly labelWidth: number
}

/** Ticks are round numbers, so all their digits count. */
export const formatTick = (value: number) => formatValue(value, 12)

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹'
/** A logarithmic axis that spans more is labelled in powers of ten. */
const MOST_PLAIN_DECADES = 4

function formatPower(tick: number): string {
  const exponent = Math.round(Math.log10(tick))
  const digits = [...String(Math.abs(exponent))].map((digit) => SUPERSCRIPTS[Number(digit)])
  return `10${exponent < 0 ? '⁻' : ''}${digits.join('')}`
}

export const canPlace = (value: number, { log }: Axis) =>
  Number.isFinite(value) && (!log || value > 0)

/** Evenly spaced items, `most` of them at the most. */
export function everyNth<Item>(items: readonly Item[], most: number): Item[] {
  const step = Math.ceil(items.length / Math.max(1, Math.floor(most)))
  return items.filter((_, index) => index % step === 0)
}

function logTicks(low: number, high: number, count: number): number[] {
  const exponents = range(Math.floor(Math.log10(low)), Math.log10(high) + 1)
  for (const multiples of [[1], [1, 2, 5]]) {
    const found = exponents
      .flatMap((exponent) => multiples.map((multiple) => Number(`${multiple}e${exponent}`)))
      .filter((tick) => tick >= low && tick <= high)
    if (found.length >= 3) return everyNth(found, count + 2)
  }
  return ticks(low, high, count)
}

function domainOf(values: readonly number[], axis: Axis): [number, number] {
  if (axis.levels) return [-0.5, axis.levels.length - 0.5]
  const [low = 1, high = 1] = extent(values)
  if (low < high) return [low, high]
  const reach = Math.abs(low) / 2 || 1
  return [low - reach, high + reach]
}

/** The scale of an axis that is about `length` pixels long and has to hold `values`. */
export function createScale(
  axis: Axis,
  values: readonly number[],
  length: number,
  direction: 'x' | 'y',
): Scale {
  const { log, reverse, levels, include = [] } = axis
  const held = values.concat(include).filter((value) => canPlace(value, axis))
  const domain = domainOf(held, axis)
  const room = direction === 'x' ? length / (levels?.length ?? 1) - TICK_GAP / 2 : WIDEST_LABEL
  const inPowers = log && Math.log10(domain[1] / domain[0]) > MOST_PLAIN_DECADES
  const format = inPowers ? formatPower : formatTick
  const tickFormat = (tick: number) =>
    levels ? fitText(levels[tick], Math.max(room, PIXELS_PER_TICK)) : format(tick)

  const wanted = levels
    ? range(levels.length)
    : (log ? logTicks : ticks)(...domain, Math.max(4, length / PIXELS_PER_TICK))
  // A count has no ticks between its values. Shares that happen to be all 0 or 1 are no count.
  const isCount = include.length === 0 && held.every(Number.isInteger)
  const offered = isCount ? wanted.filter(Number.isInteger) : wanted
  const labelWidth = widest(offered.map(tickFormat))
  const spacing = direction === 'x' ? labelWidth + TICK_GAP / 2 : TICK_GAP
  return {
    labelWidth,
    options: {
      type: log ? 'log' : 'linear',
      domain,
      reverse,
      ticks: everyNth(offered, length / spacing),
      tickFormat,
      tickSize: 0,
      tickPadding: 7,
      inset: INSET,
      grid: !levels,
      ...axisLabel(`${axis.label}${log ? ' (log scale)' : ''}`, length),
    },
  }
}

export function axisLabel(label: string | undefined, length: number): Plot.ScaleOptions {
  return { label: label ? fitText(label, length) : null, labelAnchor: 'center', labelArrow: false }
}
