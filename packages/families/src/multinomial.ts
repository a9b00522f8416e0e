import { checkOptionNames, createSpec, type Family, InputError } from '@vs/core'
import { meanOf, weightedSum } from '@vs/core/numeric'
import { expEach, log1pEach } from '@vs/kernels'
import { checkRoles, checkRows, checkTwoClasses } from './checks'
import { createScratch } from './scratch'

const shareRoom = /* @__PURE__ */ createScratch()
const rowRoom = /* @__PURE__ */ createScratch()

/** Writes each class's probability. Returns each row's log Σ exp η, good until the next call. */
function softmax(eta: Float64Array, rows: number, shares: Float64Array): Float64Array {
  const room = rowRoom(2 * rows)
  const largest = room.subarray(0, rows).fill(-Infinity)
  const surplus = room.subarray(rows).fill(-1)
  for (let start = 0; start < eta.length; start += rows) {
    for (let i = 0; i < rows; i++) largest[i] = Math.max(largest[i], eta[start + i])
  }
  for (let start = 0; start < eta.length; start += rows) {
    for (let i = 0; i < rows; i++) shares[start + i] = eta[start + i] - largest[i]
  }
  expEach(shares, shares)
  for (let start = 0; start < eta.length; start += rows) {
    for (let i = 0; i < rows; i++) surplus[i] += shares[start + i]
  }
  for (let start = 0; start < eta.length; start += rows) {
    for (let i = 0; i < rows; i++) shares[start + i] /= 1 + surplus[i]
  }
  log1pEach(1, surplus, surplus)
  for (let i = 0; i < rows; i++) largest[i] += surplus[i]
  return largest
}

function mean(eta: Float64Array, _: unknown, rows: number): Float64Array {
  const shares = new Float64Array(eta.length)
  softmax(eta, rows, shares)
  return shares
}

function logDensities(y: Float64Array, eta: Float64Array, shares: Float64Array): Float64Array {
  const logs = softmax(eta, y.length, shares)
  for (let i = 0; i < y.length; i++) logs[i] = eta[y[i] * y.length + i] - logs[i]
  return logs
}

/** One of several classes. A row has an η for each, and their probabilities are as exp η. */
export function multinomial(options: object = {}): Family {
  checkOptionNames('multinomial', options, [])
  return {
    spec: createSpec('multinomial'),
    isCategorical: true,
    isDiscrete: true,
    isRelative: true,
    check(observations) {
      const { name, levels } = observations
      checkRoles(observations, 'multinomial')
      if (!levels)
        throw new InputError(`Column "${name}" must hold classes: text or whole numbers.`)
      checkRows(observations, (y) => levels[y] === undefined && 'there is no such class')
      checkTwoClasses(observations)
    },
    start({ y, levels = [], weights }) {
      const isClass = (k: number) => y.map((value) => Number(value === k))
      const logs = levels.map((_, k) => Math.log(meanOf(isClass(k), weights) || 1e-10))
      const centre = meanOf(Float64Array.from(logs))
      return { intercepts: logs.map((log) => log - centre), shape: [] }
    },
    expand({ y, weights }, eta, _, out) {
      const shares = shareRoom(eta.length)
      const logLikelihood = weightedSum(logDensities(y, eta, shares), weights)
      for (let k = 0, at = 0; out && at < eta.length; k++) {
        for (let i = 0; i < y.length; i++, at++) {
          const w = weights ? weights[i] : 1
          out.score[at] = w * (Number(y[i] === k) - shares[at])
          out.curvature[at] = w * shares[at] * (1 - shares[at])
        }
      }
      return logLikelihood
    },
    saturated: () => 0,
    hessian({ y: { length: rows }, weights }, eta) {
      const shares = mean(eta, [], rows)
      const average = new Float64Array(rows)
      return (direction, out) => {
        average.fill(0)
        for (let at = 0; at < shares.length; ) {
          for (let i = 0; i < rows; i++, at++) average[i] += shares[at] * direction[at]
        }
        for (let at = 0; at < shares.length; ) {
          for (let i = 0; i < rows; i++, at++) {
            out[at] = (weights ? weights[i] : 1) * shares[at] * (direction[at] - average[i])
          }
        }
      }
    },
    logDensity: ({ y }, eta, _, out) => out.set(logDensities(y, eta, shareRoom(eta.length))),
    mean,
  }
}
