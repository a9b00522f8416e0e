// A function of 2 variables among 200, seen through noisy Fourier coefficients, and found again.
import { fourierSeries, observe, profileOf } from '@vs/sequence-model'
import { sequenceBlocks } from '@vs/threshold-selectors'

const wave = (a: number, b: number) => Math.cos(2 * Math.PI * a) * Math.sin(2 * Math.PI * b)
const { signal } = fourierSeries(wave, { variables: [3, 40] })
console.log(`Each variable accounts for a variance of ${profileOf(signal).kappa.toFixed(2)}.`)

const observations = observe({ d: 200, n: 1000, signal }, 1)
const { selected } = await sequenceBlocks({ sparsity: 2 }).select(observations)
console.log(`Selected: ${selected.join(', ')}`)
