import { assembleDataset, createRandom, type Dataset, type Random } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { designOf } from './design-of'
import {
  type GroupDesign,
  type MixtureDesign,
  type MixtureScenario,
  mixtureScenarios,
} from './mixture-designs'

/** A true group, in the form of a component of @vs/mixreg-em. */
export interface TrueComponent {
  readonly weight: number
  readonly intercepts: number[]
  /** For each response, the slope of each relevant predictor. */
  readonly coefficients: number[][]
  readonly variances: number[]
  readonly loadings: number[][]
  readonly degreesOfFreedom: number[]
}

export interface MixtureTruth {
  readonly clusters: number
  readonly selected: string[]
  /** Each response's predictors. */
  readonly support: Record<string, string[]>
  /** The group that drew each row, from 1. */
  readonly labels: number[]
  /** Each row's likeliest group under the true parameters: no method can expect to do better. */
  readonly bestLabels: number[]
  readonly mixture: {
    readonly responses: string[]
    readonly predictors: { name: string }[]
    readonly components: TrueComponent[]
  }
}

export interface MixtureSimulation {
  readonly data: Dataset
  readonly truth: MixtureTruth
}

function drawPredictors(design: MixtureDesign, random: Random): Float64Array[] {
  const correlation = design.predictorCorrelation ?? 0
  const columns: Float64Array[] = []
  for (let j = 0; j < design.predictors; j++) {
    const fresh = new Float64Array(design.rows).map(random.normal)
    const mix = (value: number, row: number) =>
      correlation * columns[j - 1][row] + Math.sqrt(1 - correlation ** 2) * value
    columns.push(j > 0 && correlation !== 0 ? fresh.map(mix) : fresh)
  }
  return columns
}

/** One row's noise at unit scale, and the log density of such a row up to a constant. */
function noiseLaw(design: MixtureDesign, random: Random) {
  const { responses, noiseCorrelation: correlation = 0, degreesOfFreedom: degrees } = design
  const drawScale = () =>
    degrees ? Math.sqrt(degrees / sum(range(degrees).map(() => random.normal() ** 2))) : 1
  const logKernel = (distance: number, size: number) =>
    degrees ? (-(degrees + size) / 2) * Math.log1p(distance / degrees) : -distance / 2
  if (correlation === 0) {
    return {
      draw: () => range(responses).map(() => random.normal() * drawScale()),
      logDensity: (noise: number[]) => sum(noise.map((value) => logKernel(value ** 2, 1))),
    }
  }
  const shrinkage = correlation / (1 + (responses - 1) * correlation)
  return {
    draw() {
      const scale = drawScale()
      const common = Math.sqrt(correlation) * random.normal()
      const own = Math.sqrt(1 - correlation)
      return range(responses).map(() => scale * (common + own * random.normal()))
    },
    logDensity(noise: number[]) {
      const squares = sum(noise.map((value) => value ** 2))
      return logKernel((squares - shrinkage * sum(noise) ** 2) / (1 - correlation), responses)
    },
  }
}

function drawRows(design: MixtureDesign, groups: Required<GroupDesign>[], random: Random) {
  const x = drawPredictors(design, random)
  const y = range(design.responses).map(() => new Float64Array(design.rows))
  const law = noiseLaw(design, random)
  const labels: number[] = []
  const bestLabels: number[] = []
  for (let row = 0; row < design.rows; row++) {
    const means = groups.map(({ slopes, level }) =>
      y.map((_, m) => level + sum((slopes[m] ?? []).map((slope, j) => slope * x[j][row]))),
    )
    let own = 0
    for (let left = random.uniform(); left >= groups[own].size && own < groups.length - 1; own++) {
      left -= groups[own].size
    }
    const drawn = law.draw().map((noise, m) => means[own][m] + groups[own].spread * noise)
    for (const [m, value] of drawn.entries()) y[m][row] = value
    const scores = groups.map(({ size, spread }, k) => {
      const noise = drawn.map((value, m) => (value - means[k][m]) / spread)
      return Math.log(size) - y.length * Math.log(spread) + law.logDensity(noise)
    })
    labels.push(own + 1)
    bestLabels.push(scores.indexOf(Math.max(...scores)) + 1)
  }
  return { x, y, labels, bestLabels }
}

function trueComponent(
  design: MixtureDesign,
  { size, level, slopes, spread }: Required<GroupDesign>,
  relevant: number[],
): TrueComponent {
  const { noiseCorrelation: correlation = 0, degreesOfFreedom: degrees } = design
  const responses = range(design.responses)
  const tails = correlation > 0 ? [0] : responses
  return {
    weight: size,
    intercepts: responses.map(() => level),
    coefficients: responses.map((m) => relevant.map((j) => slopes[m]?.[j] ?? 0)),
    variances: responses.map(() => spread ** 2 * (1 - correlation)),
    loadings: correlation > 0 ? [responses.map(() => spread * Math.sqrt(correlation))] : [],
    degreesOfFreedom: degrees ? tails.map(() => degrees) : [],
  }
}

/** Draws a table from a scenario or a design. The relevant predictors land in random places. */
export function simulateMixture(
  scenario: MixtureScenario | (string & {}) | MixtureDesign,
  seed: number,
): MixtureSimulation {
  const design = designOf<MixtureDesign>(scenario, mixtureScenarios)
  const random = createRandom(seed, 'mixture')
  const given = typeof design.groups === 'function' ? design.groups(random) : design.groups
  const total = sum(given.map(({ size = 1 }) => size))
  const groups = given.map(({ slopes, size = 1, level = 0, spread = 1 }) => ({
    slopes,
    size: size / total,
    level,
    spread,
  }))
  const { x, y, labels, bestLabels } = drawRows(design, groups, random)

  const order = random.shuffle(range(design.predictors))
  const names: string[] = []
  for (const [position, j] of order.entries()) names[j] = `x${position + 1}`
  const responses = y.map((values, m) => ({ name: `y${m + 1}`, values }))
  const matters = (m: number, j: number) => groups.some(({ slopes }) => slopes[m]?.[j])
  const relevant = order.filter((j) => y.some((_, m) => matters(m, j)))
  const predictors = order.map((j) => ({ name: names[j], values: x[j] }))
  const support = responses.map(({ name }, m) => [
    name,
    relevant.filter((j) => matters(m, j)).map((j) => names[j]),
  ])
  return {
    data: assembleDataset({ predictors, responses }),
    truth: {
      clusters: groups.length,
      selected: relevant.map((j) => names[j]),
      support: Object.fromEntries(support),
      labels,
      bestLabels,
      mixture: {
        responses: responses.map(({ name }) => name),
        predictors: relevant.map((j) => ({ name: names[j] })),
        components: groups.map((group) => trueComponent(design, group, relevant)),
      },
    },
  }
}
