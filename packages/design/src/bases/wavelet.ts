import { type Basis, checkChoice, checkOptionNames, createSpec } from '@vs/core'
import { range } from '@vs/core/numeric'
import { WAVELET_FILTERS, type WaveletName } from './wavelet-filters'

export interface WaveletOptions {
  /** `haar`, `db2` to `db4`, or `sym4` (the default), `sym6` or `sym8`. */
  readonly filter?: WaveletName
}

export interface WaveletState {
  /** The number of points on the curve. */
  readonly length: number
  /** Which wavelets have a term, counted from the coarsest. A method may keep just those it uses. */
  readonly indices: readonly number[]
}

/**
 * The curve with these coefficients, which go from coarse to fine. Each level halves the one below
 * and wraps round at its ends. An odd level's last point is a coefficient of its own, so that the
 * transform is orthonormal at any length.
 */
function synthesise(coefficients: Float64Array, low: readonly number[]): Float64Array {
  const { length } = coefficients
  if (length < 2) return coefficients
  const half = length >> 1
  const smooth = synthesise(coefficients.subarray(0, half), low)
  const curve = new Float64Array(length)
  if (length % 2) curve[length - 1] = coefficients[length - 1]
  // The filter is centred on its pair of points.
  const lead = 2 * half * low.length - (low.length / 2 - 1)
  for (let k = 0; k < half; k++) {
    const detail = coefficients[half + k]
    if (smooth[k] === 0 && detail === 0) continue
    for (let j = 0; j < low.length; j++) {
      const high = (j % 2 ? -1 : 1) * low[low.length - 1 - j]
      curve[(lead + 2 * k + j) % (2 * half)] += low[j] * smooth[k] + high * detail
    }
  }
  return curve
}

function filterOf({ filter = 'sym4' }: WaveletOptions): readonly number[] {
  const names = Object.keys(WAVELET_FILTERS) as WaveletName[]
  return WAVELET_FILTERS[checkChoice('wavelet', filter, names)]
}

/** One member of the orthonormal basis of curves of this length, at each point. */
export function waveletAt(length: number, index: number, options: WaveletOptions = {}) {
  const coefficients = new Float64Array(length)
  coefficients[index] = 1
  return synthesise(coefficients, filterOf(options))
}

/** The wavelet coefficients of a curve whose points, evenly spaced, are the columns. */
export function wavelet(options: WaveletOptions = {}): Basis<WaveletState> {
  checkOptionNames('wavelet', options, ['filter'])
  filterOf(options)
  return {
    spec: createSpec('wavelet', options),
    learn: ({ length }) => ({ length, indices: range(length) }),
    names: ({ indices }, sources) =>
      indices.map((index) => `${sources[0]}..${sources.at(-1)} wavelet ${index + 1}`),
    write({ length, indices }, columns, term, out) {
      out.fill(0)
      waveletAt(length, indices[term], options).forEach((weight, point) => {
        if (weight === 0) return
        const { values } = columns[point]
        for (let row = 0; row < out.length; row++) out[row] += weight * values[row]
      })
    },
  }
}
