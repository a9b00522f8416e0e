// A 100-lambda path at a worst duality gap of 1e-4, beside glmnet and scikit-learn.
import { formatNumber } from '@vs/core/text'
import { type LassoPath, lassoPath } from '@vs/lasso-path'
import { memoryProbe, type Peer, printTable, race, startPeer, type Timing, timed } from '../harness'
import { gapMeter, type Shape, type SparsePath, simulate } from './lasso/problem'

const GAP = 1e-4
/** A peer that is this many times slower before it reaches the gap is not tightened further. */
const HOPELESS = 5
/** Runs longer than this, in seconds, are not repeated. */
const LONG = 1
/** Shorter ones are repeated more often. */
const QUICK = 0.03
const SHAPES: Shape[] = [
  [1000, 100, 0, 0.5, 0.7],
  [200, 10_000, 0, 0.5, 0.7],
  [10_000, 1000, 0, 0.7],
  [100, 1000, 0, 0.7],
  [500, 2000, 0, 0.3],
  [50_000, 50, 0, 0.3],
].flatMap(([rows, columns, ...each]) => each.map((correlation) => ({ rows, columns, correlation })))
const clock = process.argv.includes('--cpu') ? 'cpu' : 'wall'

const peakOf = await memoryProbe((shape: Shape, solve: boolean) => {
  const data = simulate(shape)
  if (solve) lassoPath(data, { tolerance: GAP })
})
const r = await startPeer('lasso.R')
const python = await startPeer('lasso.py')

const sparse = ({ steps }: LassoPath): SparsePath =>
  steps.map(({ active, coefficients }) => ({ active, values: coefficients[0] }))

/** Tightens a peer's own stopping rule from its default until its path reaches the gap. */
async function calibrate(
  peer: Peer,
  precision: number,
  gapOf: (path: SparsePath) => number,
  limit: number,
) {
  for (let last = Infinity; ; ) {
    const run = peer.timed<SparsePath>('path', { precision })
    const timing = await run()
    const gap = gapOf(timing.result)
    if (gap <= GAP || timing[clock] > limit || gap === last) return { run, timing, gap }
    last = gap
    // A gap falls about as the root of the precision, or in step with it, so this does not overshoot.
    precision /= Math.min(Math.max(Math.sqrt(gap / GAP), 3), 10)
  }
}

async function compare(shape: Shape) {
  const data = simulate(shape)
  const run = timed(() => lassoPath(data, { tolerance: GAP }))
  const { first } = await race({ first: run }, { repeats: 1 })
  const lambdas = first.result.steps.map(({ lambda }) => lambda)
  const gapOf = gapMeter(data, lambdas)
  const variables = {
    x: data.predictors,
    y: data.responses[0].values,
    lambdas: Float64Array.from(lambdas),
  }
  const ready = async (peer: Peer | undefined, precision: number) => {
    await peer?.load(variables)
    return peer && calibrate(peer, precision, gapOf, Math.max(HOPELESS * first[clock], LONG / 4))
  }
  const peers = [await ready(r, 1e-7), await ready(python, 1e-4)]
  const [quickR, quickPython] = peers.map((peer) =>
    peer && peer.timing[clock] < LONG && peer.gap <= GAP ? peer.run : undefined,
  )
  const raced = await race(
    { ours: run, quickR, quickPython },
    { repeats: first[clock] < QUICK ? 15 : 3, warmUps: 0 },
  )
  const timings: (Timing | undefined)[] = [raced.quickR, raced.quickPython]
  const [glmnet, sklearn] = peers.map(
    (peer, i) => peer && { ...peer, seconds: (timings[i] ?? peer.timing)[clock] },
  )
  return {
    ours: { seconds: raced.ours[clock], gap: gapOf(sparse(raced.ours.result)) },
    glmnet,
    sklearn,
  }
}

type Outcome = { seconds: number; gap: number } | undefined
const show = (outcome: Outcome) =>
  outcome && `${formatNumber(outcome.seconds)}; ${formatNumber(outcome.gap, 1)}`

const rows = []
const leads = []
for (const shape of SHAPES) {
  const { rows: n, columns: p, correlation } = shape
  const { ours, glmnet, sklearn } = await compare(shape)
  const [overGlmnet, overSklearn] = [glmnet, sklearn].map(
    (peer) => (peer?.seconds ?? Number.NaN) / ours.seconds,
  )
  leads.push(Math.min(overGlmnet, overSklearn))
  const extra =
    correlation === 0 ? (await peakOf(shape, true)) - (await peakOf(shape, false)) : undefined
  rows.push({
    'n × p': `${n} × ${p}`,
    correlation,
    'ours (s; gap)': show(ours),
    glmnet: show(glmnet),
    'scikit-learn': show(sklearn),
    'lead over glmnet': overGlmnet,
    'over scikit-learn': overSklearn,
    'X (MB)': (8 * n * p) / 2 ** 20,
    'our working memory (MB)': extra,
  })
}
printTable(`Lasso path, 100 lambdas (${clock} time)`, rows)
const mean = Math.exp(leads.reduce((sum, lead) => sum + Math.log(lead), 0) / leads.length)
console.log(`Geometric mean of the lead over the faster peer: ${formatNumber(mean)}.`)
console.log(
  `Where a peer's gap is above ${GAP}, it was stopped early and the true lead is larger.\n`,
)
r?.close()
python?.close()
