// Paths of 100 lambdas for each family, each within 1e-6 of the optimal objective, beside glmnet and
// glum. Arguments: --all adds the larger shapes, --cpu compares CPU times, a family's name picks it.
import { formatNumber } from '@vs/core/text'
import { lassoPath, type SparseFit } from '@vs/lasso-path'
import { printTable, type Runner, race, startPeer, timed } from '../harness'
import { type GlmName, type GlmShape, objectiveMeter, simulateGlm } from './lasso/glm'

const EXCESS = 1e-6
/** A peer that is this many times slower than the leader, and still short of that, is stopped. */
const HOPELESS = 5
/** Shorter runs are repeated. */
const QUICK = 0.7
/** glum takes minutes on more columns. */
const WIDEST_FOR_GLUM = 1000

type Row = [GlmName, rows: number, columns: number, ...correlations: number[]]
const USUAL: Row[] = [
  ['binomial', 5000, 100, 0, 0.5],
  ['binomial', 200, 10_000, 0, 0.5],
  ['poisson', 5000, 100, 0, 0.5],
  ['poisson', 300, 3000, 0, 0.5],
  ['cox', 3000, 100, 0.5],
  ['cox', 200, 2000, 0],
  ['multinomial', 2000, 50, 0],
  ['multinomial', 200, 2000, 0.5],
]
const LARGE: Row[] = [
  ['binomial', 50_000, 50, 0, 0.5],
  ['binomial', 10_000, 500, 0],
  ['binomial', 1000, 5000, 0, 0.5],
  ['poisson', 50_000, 50, 0],
  ['cox', 20_000, 50, 0],
  ['multinomial', 500, 5000, 0],
]
const flags = process.argv.slice(2)
const clock = flags.includes('--cpu') ? 'cpu' : 'wall'
const picked = flags.filter((flag) => !flag.startsWith('--'))
const shapes = [...USUAL, ...(flags.includes('--all') ? LARGE : [])]
  .filter(([family]) => picked.length === 0 || picked.includes(family))
  .flatMap(([family, rows, columns, ...each]) =>
    each.map((correlation) => ({ family, rows, columns, correlation })),
  )

const r = await startPeer('lasso-families.R')
const python = await startPeer('lasso-families.py')

type Path = readonly SparseFit[]

/** Tightens a solver's own stopping rule until its path is close enough. */
async function calibrate(
  runAt: (precision: number) => Runner<Path>,
  first: number,
  excessOf: (path: Path) => number,
  limit: number,
) {
  for (let precision = first; ; precision /= 10) {
    const run = runAt(precision)
    const timing = await run()
    const excess = excessOf(timing.result)
    if (excess > EXCESS && timing[clock] < limit && precision > 1e-14) continue
    const isQuick = timing[clock] < QUICK
    const { again = timing } = await race(
      { again: isQuick ? run : undefined },
      { repeats: 3, warmUps: 0 },
    )
    return { seconds: again[clock], excess }
  }
}

async function compare(shape: GlmShape) {
  const { family, columns } = shape
  const data = simulateGlm(shape)
  // Any deeper, glmnet takes many minutes over a wide Cox model.
  const lambdaRatio = family === 'cox' && columns > shape.rows ? 0.1 : undefined
  const { steps } = lassoPath(data, { family, lambdaRatio, tolerance: 1e-10 })
  const lambdas = steps.map(({ lambda }) => lambda)
  const objectives = objectiveMeter(data, family, lambdas)
  const least = objectives(steps)
  const excessOf = (path: Path) =>
    Math.max(...objectives(path).map((each, k) => each / least[k] - 1))
  const oursAt = (tolerance: number) =>
    timed(() => lassoPath(data, { family, lambdas, tolerance }).steps)
  const ours = await calibrate(oursAt, 1e-5, excessOf, Infinity)
  const byDefault = await calibrate(oursAt, 1e-8, excessOf, 0)
  const y = data.responses[0].values
  const variables = {
    x: data.predictors,
    y,
    event: data.event?.values ?? y,
    lambdas: Float64Array.from(lambdas),
  }
  const measure = async (peer: typeof r, first: number) => {
    await peer?.load(variables)
    const runAt = (precision: number) =>
      (peer as NonNullable<typeof r>).timed<Path>('path', { family, precision })
    return peer && calibrate(runAt, first, excessOf, Math.max(QUICK, HOPELESS * ours.seconds))
  }
  const suitsGlum = (family === 'binomial' || family === 'poisson') && columns <= WIDEST_FOR_GLUM
  return {
    ours,
    byDefault,
    glmnet: await measure(r, 1e-7),
    glum: await measure(suitsGlum ? python : undefined, 1e-4),
  }
}

const show = (run?: { seconds: number; excess: number }) =>
  run && `${formatNumber(run.seconds)}; ${formatNumber(run.excess, 1)}`

const rows = []
for (const shape of shapes) {
  const { ours, byDefault, glmnet, glum } = await compare(shape)
  rows.push({
    family: shape.family,
    'n × p': `${shape.rows} × ${shape.columns}`,
    correlation: shape.correlation,
    'ours (s; excess)': show(ours),
    'at our default': show(byDefault),
    glmnet: show(glmnet),
    glum: show(glum),
    lead: Math.min(glmnet?.seconds ?? Infinity, glum?.seconds ?? Infinity) / ours.seconds,
  })
}
printTable(`Paths within ${EXCESS} of the optimum (${clock} time)`, rows)
const mean = Math.exp(rows.reduce((total, { lead }) => total + Math.log(lead), 0) / rows.length)
console.log(`Geometric mean of the lead over the faster peer: ${formatNumber(mean)}.`)
console.log(
  `Where a peer's excess is above ${EXCESS}, it was stopped early and the true lead is larger.\n`,
)
r?.close()
python?.close()
