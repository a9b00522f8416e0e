// Whether the default invents groups in one awkward regression, and finds real ones beside such things.
// RUNS sets the number of tables of each design, and ROWS their lengths for one regression.
import { lassoAuto } from '@vs/mixreg-em'
import {
  hardMixtures,
  levelRegressions,
  misfitRegressions,
  type Shape,
  sameNames,
  simulateShape,
  singleRegressions,
} from '@vs/scenarios'
import { median, printTable, timed } from '../harness'

const RUNS = Number(process.env.RUNS ?? 5)
const ROWS = (process.env.ROWS ?? '200,1000').split(',').map(Number)

async function recover(shape: Shape, rows?: number) {
  const runs = []
  for (let seed = 20_000; seed < 20_000 + RUNS; seed++) {
    const data = simulateShape(shape, seed, rows)
    const { cpu, result } = await timed(() => lassoAuto().select(data))()
    const hasK = result.model.components.length === shape.clusters
    runs.push({ cpu, hasK, isExact: hasK && sameNames(result.selected, shape.selected) })
  }
  return {
    rows: rows ?? shape.rows,
    'K right': runs.filter(({ hasK }) => hasK).length,
    'predictors too': runs.filter(({ isExact }) => isExact).length,
    'median CPU (s)': median(runs.map(({ cpu }) => cpu)),
  }
}

const single = []
for (const rows of ROWS) {
  for (const [design, shape] of Object.entries({
    ...singleRegressions,
    ...misfitRegressions,
    ...levelRegressions,
  }))
    single.push({ design, ...(await recover(shape, rows)) })
}
printTable(`One regression, ${RUNS} runs each`, single)

const several = []
for (const [design, shape] of Object.entries(hardMixtures))
  several.push({ design, ...(await recover(shape)) })
printTable(`Real groups, ${RUNS} runs each`, several)
