import { checkChoice, checkNumber } from '@vs/core'
import { logComplement } from '@vs/core/tails'
import { bisect } from 'simple-statistics'

/** The divergence K at which Fano's sharp inequality gives exactly this error, among M sets. */
export function fanoDivergence(error: number, logSets: number): number {
  const entropy =
    error > 0 && error < 1 ? -error * Math.log(error) - (1 - error) * Math.log1p(-error) : 0
  return logSets - entropy - error * logOthers(logSets)
}

/** log(M − 1) */
export const logOthers = (logSets: number) => logSets + logComplement(-logSets)

/** 1 − 1/M: the error of a guess, which no bound from M sets can exceed. */
export const errorOfGuess = (logSets: number) => -Math.expm1(-logSets)

/**
 * Fano's lower bound on the error of telling apart M = e^logSets laws, each within Kullback–Leibler
 * divergence K of one law. The simple form is 1 − (K + log 2) / log M.
 */
export function fano(divergence: number, logSets: number, form: 'sharp' | 'simple' = 'sharp') {
  if (divergence !== Infinity) checkNumber('divergence', divergence, { min: 0 })
  checkNumber('logSets', logSets, { min: 0 })
  checkChoice('form', form, ['sharp', 'simple'])
  if (divergence >= logSets) return 0
  if (form === 'simple') return Math.max(0, 1 - (divergence + Math.LN2) / logSets)
  const gap = (error: number) => fanoDivergence(error, logSets) - divergence
  return bisect(gap, 0, errorOfGuess(logSets), 100, 1e-15)
}
