import { checkpoint, type Random } from '@vs/core'
import {
  type CheckedModel,
  energySampler,
  isWithin,
  patternCounter,
  relevantVariables,
} from '@vs/sequence-model'
import { type EnergySource, shellOf } from './block-search'
import type { BlockRule } from './rules'

const SUPPORTS_BETWEEN_PAUSES = 2 ** 14

/** The law of the energies W_U: one chi-square for each support and shell. */
export function energyLaw({ n, signal }: CheckedModel, rule: BlockRule) {
  const { tests } = rule
  /** By the size of the support less one, then by shell. */
  const degrees = tests.map((_, size) => {
    const count = patternCounter(size + 1, tests[tests.length - 1].budget)
    const within = (shell: number) => (shell < size ? 0n : count(tests[shell].budget))
    return tests.map((_, shell) => Number(within(shell) - within(shell - 1)))
  })
  /** The supports that carry signal, with Σ n θ_k² in each shell. */
  const carriers = new Map<string, { support: readonly number[]; shells: number[] }>()
  for (const { index, value } of signal) {
    const shell = shellOf(rule, index.frequencies)
    if (shell < 0 || index.variables.length === 0) continue
    const key = index.variables.join()
    const carrier = carriers.get(key) ?? { support: index.variables, shells: tests.map(() => 0) }
    carrier.shells[shell] += n * value ** 2
    carriers.set(key, carrier)
  }
  const relevant = new Set(relevantVariables(signal))

  const source = (random: Random, abort?: AbortSignal): EnergySource => {
    const draw = energySampler(random)
    let drawn = 0
    return {
      addEnergies(support, shells) {
        const carrier = isWithin(support, relevant) ? carriers.get(support.join()) : undefined
        const counts = degrees[support.length - 1]
        for (let shell = 0; shell < counts.length; shell++) {
          if (counts[shell] > 0) shells[shell] += draw(counts[shell], carrier?.shells[shell])
        }
      },
      pause: () => (++drawn % SUPPORTS_BETWEEN_PAUSES ? undefined : checkpoint(abort)),
    }
  }
  return { degrees, carriers, source }
}
