/** Checks the simulators against the exact formula and each other, and the proofs against both. */
import { createRandom } from '@vs/core'
import { minimaxLowerBound, planSampleSize } from '@vs/lower-bounds'
import { exampleSignal, signalShapes } from '@vs/sequence-model'
import {
  coefficients,
  exactError,
  type SequenceSelector,
  type SimulationMethod,
  sequenceSelectors,
  studyRecovery,
} from '@vs/threshold-selectors'
import { printTable } from '../harness'

const SEED = 20270
const REPLICATES = 20_000
const GRID_SIZE = 150
const GRID_REPLICATES = 1000

const functionClass = { relevant: 2, kappa: 1, smoothness: 5 }
const signal = exampleSignal('spread', functionClass)
const standardError = (rate: number, count: number) => Math.sqrt((rate * (1 - rate)) / count)
let studies = 0

async function errorOf(selector: SequenceSelector, d: number, n: number, method: SimulationMethod) {
  const options = { replicates: REPLICATES, method }
  return (await studyRecovery(selector, { d, n, signal }, options, { seed: SEED + studies++ }))
    .errorRate
}

async function compareWithFormula() {
  const rows = []
  for (const [d, n, method] of [
    [8, 40, 'dense'],
    [8, 40, 'sparse'],
    [1e4, 250, 'sparse'],
    [1e9, 600, 'sparse'],
    [1e15, 1200, 'sparse'],
  ] as const) {
    const selector = coefficients({ sparsity: 2, alpha: 0.2 })
    const exact = exactError(selector, { d, n, signal }).error
    const simulated = await errorOf(selector, d, n, method)
    rows.push({
      d,
      n,
      method,
      exact,
      simulated,
      z: (simulated - exact) / standardError(exact, REPLICATES),
    })
  }
  printTable(`Ĵ₁ against its exact error, ${REPLICATES} replicates`, rows)
}

async function compareWithDense() {
  const rows = []
  for (const [name, sparsity, d, n, method] of [
    ['staged-coefficients', 2, 10, 50, 'sparse'],
    ['sequence-blocks', 1, 40, 25, 'sparse'],
    ['sequence-blocks', 2, 4, 20, 'sparse'],
    ['sequence-blocks', 2, 20, 30, 'sparse'],
    ['sequence-blocks', 3, 6, 30, 'supports'],
  ] as const) {
    const selector = sequenceSelectors[name]({ sparsity, alpha: 0.4 })
    const [fast, dense] = [
      await errorOf(selector, d, n, method),
      await errorOf(selector, d, n, 'dense'),
    ]
    const z = (fast - dense) / standardError(dense, REPLICATES / 2)
    rows.push({ estimator: name, s: sparsity, d, method, error: fast, dense, z })
  }
  printTable(`Fast simulation against dense, ${REPLICATES} replicates each`, rows)
}

/** Runs each of the planner's estimators at the very n from which it is proved. */
async function checkProofs() {
  const random = createRandom(SEED)
  const pick = <Item>(items: readonly Item[]) => items[random.integer(items.length)]
  const cases: { group: string; share: number; isBroken: boolean; isCrossed: boolean }[] = []
  for (let i = 0; i < GRID_SIZE; i++) {
    const [relevant, kappa] = [pick([1, 2, 3]), pick([0.01, 1, 30])]
    const smoothness = kappa * (1 + 20 * random.uniform() ** 2)
    const problem = {
      d: pick([5, 12, 300, 1e4]),
      relevant,
      sparsity: relevant + pick([0, 0, 1]),
      kappa,
      smoothness,
    }
    const hard = exampleSignal(pick(signalShapes), problem)
    for (const { estimator, tuning, options, n, errorBound } of planSampleSize({
      ...problem,
      error: pick([0.02, 0.3]),
    }).estimators) {
      const selector = sequenceSelectors[estimator](options)
      const model = { d: problem.d, n: n as number, signal: hard }
      const method =
        estimator === 'sequence-blocks' && problem.sparsity > 2 && problem.d > 12
          ? 'bound'
          : undefined
      const study = await studyRecovery(
        selector,
        model,
        { replicates: GRID_REPLICATES, method },
        { seed: SEED + i },
      )
      const error =
        estimator === 'coefficients' ? exactError(selector, model).error : study.errorRate
      const floor = minimaxLowerBound({ ...problem, n: model.n }).error
      const isBroken = (estimator === 'coefficients' ? error : study.errorInterval[0]) > errorBound
      cases.push({
        group: `${estimator}, ${tuning}`,
        share: error / errorBound,
        isBroken,
        isCrossed: floor > errorBound,
      })
    }
  }
  const rows = [...new Set(cases.map(({ group }) => group))].map((group) => {
    const own = cases.filter((each) => each.group === group)
    return {
      'estimator, tuning': group,
      problems: own.length,
      'lower bound above upper': own.filter(({ isCrossed }) => isCrossed).length,
      'error above its bound': own.filter(({ isBroken }) => isBroken).length,
      'largest error / bound': Math.max(...own.map(({ share }) => share)),
    }
  })
  printTable('At the proved sample size (Ĵ₁ exactly; Ĵ₂ beyond its 95% interval)', rows)
}

await compareWithFormula()
await compareWithDense()
await checkProofs()
