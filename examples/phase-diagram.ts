/**
 * Measures each estimator's error over n and d, and draws it between what no method can do and
 * what is proved: pnpm exec tsx examples/phase-diagram.ts [phase-diagram.html]
 */
import { writeFileSync } from 'node:fs'
import type { Curve, HeatMapView } from '@vs/core'
import { phaseDiagram, planSampleSize } from '@vs/lower-bounds'
import { reportHtml } from '@vs/report'
import { exampleSignal } from '@vs/sequence-model'
import { type CoefficientOptions, sequenceSelectors, studyRecovery } from '@vs/threshold-selectors'

const [file = 'phase-diagram.html'] = process.argv.slice(2)
const functionClass = { relevant: 2, kappa: 1, smoothness: 8 }
const target = 0.1
const dimensions = [10, 100, 1e3, 1e4, 1e5, 1e6]
const sizes = Array.from({ length: 17 }, (_, i) => Math.round(5 * 2 ** (i / 2)))
const replicates = 300

// Energy spread thinly over many coefficients is what makes the class hard.
const signal = exampleSignal('spread', functionClass)

type Estimator = keyof typeof sequenceSelectors

/** The error at each n, with the tuning that the planner proves. */
async function measureErrors(name: Estimator, d: number): Promise<number[]> {
  const { estimators } = planSampleSize({ ...functionClass, d, error: target })
  const planned = estimators.find(({ estimator }) => name.endsWith(estimator))
  const selector = sequenceSelectors[name](planned?.options as CoefficientOptions)
  const studies = sizes.map((n) =>
    studyRecovery(selector, { d, n, signal }, { replicates }, { seed: d }),
  )
  return (await Promise.all(studies)).map(({ errorRate }) => errorRate)
}

/** The n at which the error first comes down to the target, between two sizes of the grid. */
function crossing(errors: readonly number[]): number {
  const after = errors.findIndex((error) => error <= target)
  const share = (errors[after - 1] - target) / (errors[after - 1] - errors[after])
  return sizes[after - 1] * (sizes[after] / sizes[after - 1]) ** share
}

const measured: Curve[] = []
const heatMaps: HeatMapView[] = []
for (const name of Object.keys(sequenceSelectors) as Estimator[]) {
  const errors = await Promise.all(dimensions.map((d) => measureErrors(name, d)))
  measured.push({ name: `${name}: measured`, x: dimensions, y: errors.map(crossing) })
  heatMaps.push({
    kind: 'heatmap',
    section: 'Measured error',
    title: name,
    rows: sizes.map(String).reverse(),
    columns: dimensions.map((d) => d.toLocaleString('en')),
    values: sizes.map((_, i) => errors.map((atSize) => atSize[i])).reverse(),
    label: 'error',
    scale: 'sequential',
    rowLabel: 'sample size n',
    columnLabel: 'variables d',
  })
  console.log(
    `${name} reaches the target at n = ${errors.map(crossing).map(Math.round).join(', ')}`,
  )
}

const theory = phaseDiagram({ ...functionClass, d: dimensions[0], error: target }, dimensions)
const summary = `The n at which each estimator's error falls to ${target}, for 2 relevant variables among d.`
const views = [{ ...theory, points: measured }, ...heatMaps]
writeFileSync(file, reportHtml({ title: 'Phase diagram', result: { summary, views } }))
console.log(`for d = ${dimensions.join(', ')}. Wrote ${file}.`)
