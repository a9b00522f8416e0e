// The criteria on collections that do and do not reach their linear regime.
import { createRandom } from '@vs/core'
import { criteria } from '@vs/slope-heuristic'
import { printTable } from '../harness'
import { type Design, simulateCollection } from './criteria/collections'

const RUNS = 300
const FIRST_SEED = 2001
const NAMES = ['guarded', 'ebic', 'slope', 'jump'] as const

const first = (count: number, size: number) => (j: number) => (j < count ? size : 0)
const wide = { rows: 200, predictors: 1000, largest: 50 }
const nested = { rows: 200, predictors: 60, largest: 60, nested: true }

const DESIGNS: Record<string, Design> = {
  noise: { ...wide, effect: () => 0 },
  '5 strong of 1000': { ...wide, effect: first(5, 8) },
  '5 moderate of 1000': { ...wide, effect: first(5, 5.5) },
  '5 moderate of 20,000': { ...wide, predictors: 20_000, effect: first(5, 6.5) },
  '5 moderate of 50': { ...wide, predictors: 50, effect: first(5, 5) },
  'all 12 relevant': { rows: 200, predictors: 12, largest: 12, effect: () => 5 },
  'all 40 relevant, tapering': {
    rows: 200,
    predictors: 40,
    largest: 40,
    effect: (j) => 20 / (j + 1),
  },
  '100 weak, path capped at 50': { ...wide, effect: first(100, 2.5) },
  '5 moderate and 100 weak, capped': { ...wide, effect: (j) => (j < 5 ? 6 : first(105, 2)(j)) },
  '40 strong, path capped at 50': { ...wide, effect: first(40, 6) },
  'tapering, path capped at 50': { ...wide, effect: (j) => 15 / Math.sqrt(j + 1) },
  'nested, 8 relevant': { ...nested, effect: first(8, 5) },
  'nested, tapering': { ...nested, effect: (j) => 25 / (j + 1) },
  'nested, tapering, capped at 20': { ...nested, largest: 20, effect: (j) => 15 / (j + 1) ** 0.8 },
  'nested, variance 3 times too low': { ...nested, dispersion: 3, effect: first(8, 9) },
  'nested, variance 4 times too low': { ...nested, dispersion: 4, effect: first(8, 10) },
  '5 of 1000, variance 1.5 times too low': { ...wide, dispersion: 1.5, effect: first(5, 10) },
  '5 of 1000, variance 2 times too low': { ...wide, dispersion: 2, effect: first(5, 12) },
}

const rows = Object.entries(DESIGNS).map(([name, design]) => {
  const totals: Record<string, number> = {}
  const add = (key: string, value: number) => {
    totals[key] = (totals[key] ?? 0) + value / RUNS
  }
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    const { candidates, losses } = simulateCollection(design, createRandom(seed, name))
    add('best possible', Math.min(...losses))
    for (const criterion of NAMES) {
      const { id, diagnostics, warnings } = criteria[criterion]().choose(candidates, design)
      add(criterion, losses[Number(id)])
      if (criterion === 'slope') add('slope warns (%)', warnings.length > 0 ? 100 : 0)
      if (criterion !== 'guarded') continue
      add('its floor alone', losses[Number(diagnostics.floorChoice)])
      add('slope used (%)', diagnostics.rule === 'slope' ? 100 : 0)
      add('guarded warns (%)', warnings.length > 0 ? 100 : 0)
    }
  }
  return { design: name, ...totals }
})
printTable(`Mean squared error of the chosen model, over ${RUNS} runs`, rows)
