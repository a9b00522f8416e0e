import { checkNumber, checkOptionNames, InputError, type Warning } from '@vs/core'
import { percent } from '@vs/core/text'
import { isCosine } from './basis'
import { type Coefficient, toMultiIndex } from './multi-index'

const DEFAULT_GRID_SIZE = 2 ** 20
const MOST_GRID_SIZE = 2 ** 23
const MOST_DEFAULT_POINTS = 256
const MOST_POINTS = 4096
const DEFAULT_MAX_FREQUENCY = 12
/** A coefficient this small beside the function's own size is rounding error. */
const ROUNDING = 1e-13
/** The share of the variance that may lie beyond the kept frequencies without a warning. */
const HARMLESS_LOSS = 1e-9

export interface FourierOptions {
  /** The variable that each argument of the function stands for. By default 1, 2, … */
  readonly variables?: readonly number[]
  /** The highest frequency kept for each variable. By default 12, or what the grid resolves. */
  readonly maxFrequency?: number
  /** Grid points along each axis. By default about a million points in all. */
  readonly points?: number
}

export interface FourierSeries {
  /** The coefficients that are not zero. */
  readonly signal: readonly Coefficient[]
  /** The share of the function's variance at higher frequencies. */
  readonly lostShare: number
  readonly warnings: readonly Warning[]
}

type Complex = readonly [real: Float64Array, imaginary: Float64Array]

/** The digits of a position in a cube of the given side, the fastest first. */
const digitsOf = (position: number, side: number, count: number) =>
  Array.from({ length: count }, (_, axis) => Math.floor(position / side ** axis) % side)

function sampleGrid(f: (...t: number[]) => number, axes: number, points: number): Float64Array {
  const point = new Array<number>(axes)
  return new Float64Array(points ** axes).map((_, position) => {
    for (let axis = 0, rest = position; axis < axes; axis++, rest = Math.floor(rest / points)) {
      point[axis] = ((rest % points) + 0.5) / points
    }
    const value = f(...point)
    return Number.isFinite(value) ? value : checkNumber(`f(${point.join(', ')})`, value)
  })
}

/** Averages against e^(−2πikt) along the fastest axis, whose frequencies become the slowest axis. */
function transformAxis([real, imaginary]: Complex, points: number, highest: number): Complex {
  const lines = real.length / points
  const size = lines * (2 * highest + 1)
  const result = [new Float64Array(size), new Float64Array(size)] as const
  for (let k = -highest; k <= highest; k++) {
    const angles = new Float64Array(points).map((_, i) => (2 * Math.PI * k * (i + 0.5)) / points)
    const [cosines, sines] = [angles.map(Math.cos), angles.map(Math.sin)]
    for (let line = 0, at = 0; line < lines; line++) {
      let even = 0
      let odd = 0
      for (let i = 0; i < points; i++, at++) {
        even += real[at] * cosines[i] + imaginary[at] * sines[i]
        odd += imaginary[at] * cosines[i] - real[at] * sines[i]
      }
      result[0][(k + highest) * lines + line] = even / points
      result[1][(k + highest) * lines + line] = odd / points
    }
  }
  return result
}

function chooseGrid(axes: number, options: FourierOptions) {
  const side = (size: number) => Math.floor(size ** (1 / axes) + 1e-9)
  const most = Math.min(MOST_POINTS, side(MOST_GRID_SIZE))
  if (most < 3) throw new InputError(`variables: ${axes} are too many for a grid.`)
  const usual = Math.max(3, Math.min(MOST_DEFAULT_POINTS, side(DEFAULT_GRID_SIZE)))
  const { maxFrequency = Math.min(DEFAULT_MAX_FREQUENCY, ((options.points ?? usual) - 1) >> 1) } =
    options
  const { points = Math.min(most, Math.max(usual, 2 * maxFrequency + 1)) } = options
  checkNumber('points', points, { integer: true, min: 3, max: most })
  checkNumber('maxFrequency', maxFrequency, { integer: true, min: 1, max: (points - 1) >> 1 })
  return { points, maxFrequency }
}

function warnOfLoss(lostShare: number, maxFrequency: number): Warning[] {
  if (lostShare <= HARMLESS_LOSS) return []
  const message = `${percent(lostShare)} of the variance lies above frequency ${maxFrequency}, so the smoothness L is understated. A function that is not periodic has no finite L.`
  return [{ code: 'series-truncated', message }]
}

/** θ_k of a function of a few variables on the unit cube, by the midpoint rule on a grid. */
export function fourierSeries(
  f: (...t: number[]) => number,
  options: FourierOptions = {},
): FourierSeries {
  checkOptionNames('fourierSeries', options, ['variables', 'maxFrequency', 'points'])
  const { variables = Array.from({ length: f.length }, (_, i) => i + 1) } = options
  if (!variables.length) throw new InputError('variables must list what the function depends on.')
  toMultiIndex({ variables, frequencies: variables.map(() => 1) }, undefined, 'variables')
  const { points, maxFrequency } = chooseGrid(variables.length, options)

  const values = sampleGrid(f, variables.length, points)
  const mean =
    values.reduce((sum, value) => sum + (value - values[0]), 0) / values.length + values[0]
  const centred = values.map((value) => value - mean)
  const variance = centred.reduce((sum, value) => sum + value * value, 0) / values.length
  const negligible = ROUNDING * Math.hypot(mean, Math.sqrt(variance))
  let spectrum: Complex = [centred, values.fill(0)]
  for (const _ of variables) spectrum = transformAxis(spectrum, points, maxFrequency)

  const [real, imaginary] = spectrum
  const waves: Coefficient[] = []
  for (let at = 0; at < real.length; at++) {
    if (Math.abs(real[at]) + Math.abs(imaginary[at]) <= negligible) continue
    const digits = digitsOf(at, 2 * maxFrequency + 1, variables.length)
    const index = toMultiIndex({ variables, frequencies: digits.map((k) => k - maxFrequency) })
    const value = Math.SQRT2 * (isCosine(index) ? real[at] : -imaginary[at])
    if (index.variables.length > 0 && Math.abs(value) > negligible) waves.push({ index, value })
  }
  const kept = waves.reduce((sum, { value }) => sum + value * value, 0)
  const lostShare = variance > negligible ** 2 ? Math.max(0, 1 - kept / variance) : 0
  const constant = Math.abs(mean) > negligible ? [{ index: toMultiIndex([]), value: mean }] : []
  return {
    signal: constant.concat(waves),
    lostShare,
    warnings: warnOfLoss(lostShare, maxFrequency),
  }
}
