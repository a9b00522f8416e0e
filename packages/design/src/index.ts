import { cosines } from './bases/cosines'
import { levels } from './bases/levels'
import { product } from './bases/product'
import { linear, missing } from './bases/simple'
import { spline } from './bases/spline'
import { wavelet } from './bases/wavelet'

export { type LevelsState, levelShares } from './bases/levels'
export type { ProductState } from './bases/product'
export type { SplineOptions, SplineState } from './bases/spline'
export { type WaveletOptions, type WaveletState, waveletAt } from './bases/wavelet'
export type { WaveletName } from './bases/wavelet-filters'
export {
  type Expansion,
  encodingOf,
  expand,
  plainBasis,
  termNames,
  writeTerms,
} from './encoding/encoding'
export { codesOf, columnFinder } from './encoding/match'
export { encodeRows } from './encoding/new-rows'
export { Remarks } from './encoding/remarks'
export * from './matrix'
export { findCopies, firstEqualRows } from './prepare/copies'
export {
  MISSING_LEVEL,
  type Prepared,
  type PrepareOptions,
  prepare,
  sampleWarnings,
} from './prepare/prepare'
export { forResampling, spreadCounts } from './prepare/resampling'
export { type EffectiveSample, effectiveSample } from './prepare/sample-size'
export { findRelatedRows, type RelatedRows } from './related/find'
export { type Units, unitTotals } from './related/units'
export { learnWhitening, type Whitening } from './related/whitening'
export { cosines, levels, linear, missing, product, spline, wavelet }

export const bases = { linear, levels, spline, cosines, product, missing, wavelet }
