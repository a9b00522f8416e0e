import { costOf, patterns, supports } from '@vs/sequence-model'
import { type Findings, record } from './findings'
import type { Reader } from './reader'
import type { BlockRule } from './rules'

/** Where the energies W_U = Σ n y_k² over supp k = U come from. */
export interface EnergySource {
  /** Adds to `shells[ℓ - 1]` the part of W_U that the test of order ℓ is the first to include. */
  addEnergies(support: readonly number[], shells: Float64Array): void
  pause(): Promise<void> | undefined
}

/** The position of the first test that includes an index with these frequencies, or −1. */
export function shellOf({ tests }: BlockRule, frequencies: readonly number[]): number {
  const cost = costOf(frequencies)
  return tests.findIndex(({ budget }, i) => i + 1 >= frequencies.length && cost <= budget)
}

export function observedEnergies(reader: Reader, rule: BlockRule): EnergySource {
  const { budget } = rule.tests[rule.tests.length - 1]
  reader.plan(1, rule.tests.length, budget)
  const shapes = rule.tests.map((_, i) =>
    Array.from(patterns(i + 1, budget), (frequencies) => ({
      frequencies,
      shell: shellOf(rule, frequencies),
    })),
  )
  return {
    addEnergies(variables, shells) {
      for (const { frequencies, shell } of shapes[variables.length - 1]) {
        shells[shell] += reader.score({ variables, frequencies }) ** 2
      }
    },
    pause: reader.pause,
  }
}

/** Row i holds C(v, i + 1) for v = 0, …, d: summed over a support's members, they give its rank. */
function binomialRows(d: number, count: number): Float64Array[] {
  const rows: Float64Array[] = []
  for (let i = 0; i < count; i++) {
    const row = new Float64Array(d + 1)
    for (let v = 1; v <= d; v++) row[v] = row[v - 1] + (i === 0 ? 1 : rows[i - 1][v - 1])
    rows.push(row)
  }
  return rows
}

/** Keeps the energies of the smaller supports, and adds them up into those of the blocks. */
function createLedger(d: number, orders: number) {
  const binomials = binomialRows(d, orders - 1)
  const kept = binomials.map((row) => new Float64Array(row[d] * orders))
  // A part of a block is a bit mask of its members.
  const sizes = new Uint8Array(2 ** orders)
  const ranks = new Float64Array(2 ** orders)
  return {
    keep: (order: number, rank: number, energies: Float64Array) =>
      kept[order - 1]?.set(energies, rank * orders),
    /** Adds to each member's total the energy of the proper parts of the block that hold it. */
    addParts(block: readonly number[], totals: Float64Array) {
      const order = block.length
      for (let part = 1; part < (1 << order) - 1; part++) {
        const last = 31 - Math.clz32(part)
        const rest = part ^ (1 << last)
        sizes[part] = sizes[rest] + 1
        ranks[part] = ranks[rest] + binomials[sizes[rest]][block[last] - 1]
        const energy = kept[sizes[rest]][ranks[part] * orders + order - 1]
        for (let i = 0; i <= last; i++) if (part & (1 << i)) totals[i] += energy
      }
    },
  }
}

/** Ĵ₂: each variable that some block selects, with every support's energy taken once. */
export async function searchBlocks(d: number, rule: BlockRule, source: EnergySource) {
  const orders = rule.tests.length
  const found: Findings = new Map()
  const ledger = createLedger(d, orders)
  const energies = new Float64Array(orders)
  const totals = new Float64Array(orders)
  for (let order = 1; order <= orders; order++) {
    const { degrees, threshold } = rule.tests[order - 1]
    let rank = 0
    for (const variables of supports(d, order)) {
      for (let i = 0; i < orders; i++) energies[i] = 0
      source.addEnergies(variables, energies)
      for (let i = order; i < orders; i++) energies[i] += energies[i - 1]
      ledger.keep(order, rank++, energies)
      for (let i = 0; i < order; i++) totals[i] = energies[order - 1]
      ledger.addParts(variables, totals)
      for (let i = 0; i < order; i++) {
        if (totals[i] > threshold)
          record(found, variables[i], { variables, energy: totals[i], degrees })
      }
      const pause = source.pause()
      if (pause) await pause
    }
  }
  return found
}
