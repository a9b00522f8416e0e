import { type ModelRow, minimiser } from './models'
import { type Line, LineFitter, type Regression } from './robust-line'

/** Every start is fitted up to 2,000 shapes. Beyond that the starts thin out, to keep time linear. */
const FITS_TIMES_SHAPES = 2000 ** 2
const FEWEST_FITS = 200
const CROSS_CHECK_FITS = 100

export interface SlopeSettings {
  readonly factor: number
  readonly regression: Regression
  readonly plateauShare: number
  readonly maxFits?: number
}

/** The line through the `points` most complex models, and the model that its slope chooses. */
export interface SlopeFit extends Line {
  readonly points: number
  readonly model: string
  /** That model's shape, which tells it from others of the same name. */
  readonly pen: number
}

/** Consecutive fits that choose the same model. */
export interface Plateau {
  /** The index of its first fit. */
  readonly start: number
  readonly length: number
  /** Its middle fit, which stands for it. */
  readonly fit: SlopeFit
  /** Its smallest and largest slope. */
  readonly interval: readonly [number, number]
}

export interface SlopeEstimate {
  /** From the fit through the most models to the fit through the fewest. */
  readonly fits: readonly SlopeFit[]
  /** The last long plateau; null if the choice never settles. */
  readonly plateau: Plateau | null
}

function describePlateau(fits: readonly SlopeFit[], start: number, end: number): Plateau {
  const length = end - start
  // A line through two points says little, so it never sets the interval alone.
  const trusted = end < fits.length ? fits.slice(start, end) : fits.slice(start, -1)
  const slopes = (trusted.length > 0 ? trusted : fits.slice(-2)).map(({ slope }) => slope)
  slopes.sort((a, b) => a - b)
  const interval = [slopes[0], slopes[slopes.length - 1]] as const
  return { start, length, fit: fits[start + (length >> 1)], interval }
}

function lastLongPlateau(fits: readonly SlopeFit[], shortest: number): Plateau | null {
  let end = fits.length
  for (let start = end - 1; start >= 0; start--) {
    if (fits[start - 1]?.pen === fits[start].pen) continue
    if (end - start >= shortest) return describePlateau(fits, start, end)
    end = start
  }
  return null
}

/**
 * Data-driven slope estimation (Baudry, Maugis and Michel), on the best model of each shape. As a
 * mere `crossCheck` it fits fewer lines, and stops as soon as its choice is known.
 */
export function estimateSlope(
  sorted: readonly ModelRow[],
  { factor, regression, plateauShare, maxFits }: SlopeSettings,
  crossCheck: boolean,
): SlopeEstimate {
  const affordable = Math.max(FEWEST_FITS, Math.floor(FITS_TIMES_SHAPES / sorted.length))
  const starts = sorted.length - 1
  const count = Math.min(starts, maxFits ?? (crossCheck ? CROSS_CHECK_FITS : affordable))
  const shortest = plateauShare * count
  const fitter = new LineFitter(sorted, regression)
  const fits: SlopeFit[] = []
  let run = 0
  for (let index = count - 1; index >= 0 && !(crossCheck && run >= shortest); index--) {
    const start = Math.floor((index * starts) / count)
    const { intercept, slope } = fitter.fit(start)
    const { model, pen } = minimiser(sorted, factor * slope)
    run = pen === fits.at(-1)?.pen ? run + 1 : 1
    fits.push({ intercept, slope, points: sorted.length - start, model, pen })
  }
  fits.reverse()
  return { fits, plateau: lastLongPlateau(fits, shortest) }
}
