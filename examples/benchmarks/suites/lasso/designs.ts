// Tables whose relevant predictors are known, for studies of the lasso's Selector.
import { createRandom, type DataInput, type Random } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { drawCount, drawResponse, type GlmName } from './glm'

export interface Draw {
  readonly data: DataInput
  readonly truth: readonly string[]
}

type Columns = Float64Array[]

const named = (columns: Columns, prefix = 'x') =>
  Object.fromEntries(columns.map((values, j) => [`${prefix}${j + 1}`, values]))
const first = (count: number) => range(count).map((j) => `x${j + 1}`)
const noise = (rows: number, random: Random) => new Float64Array(rows).map(random.normal)

/** Normal columns, each correlated with the one before. */
function normalColumns(rows: number, count: number, random: Random, correlation = 0): Columns {
  let last = noise(rows, random)
  return range(count).map(() => {
    last = last.map(
      (value) => correlation * value + Math.sqrt(1 - correlation ** 2) * random.normal(),
    )
    return last
  })
}

const signalOf = (x: Columns, relevant: number, effect: number, step = 1) =>
  x[0].map((_, row) => effect * sum(range(relevant).map((j) => (-1) ** j * x[j * step][row])))

const plusNoise = (signal: Float64Array, random: Random) =>
  signal.map((value) => value + random.normal())

/** Every third column of the first few has an effect. */
export const regression =
  (
    family: GlmName | 'gaussian',
    rows: number,
    count: number,
    relevant: number,
    effect: number,
    correlation = 0,
  ) =>
  (seed: number): Draw => {
    const random = createRandom(seed, family, rows, count, relevant)
    const x = normalColumns(rows, count, random, correlation)
    const step = 3 * relevant <= count ? 3 : 1
    const signal = signalOf(x, relevant, effect, step)
    const etas = [signal, signal.map((each) => -each), signal.map(() => 0)]
    const drawn =
      family === 'gaussian' ? { y: plusNoise(signal, random) } : drawResponse(family, etas, random)
    const y = family === 'multinomial' ? Array.from(drawn.y, (k) => 'abc'[k]) : drawn.y
    return {
      data: { x: named(x), ...drawn, y },
      truth: range(relevant).map((j) => `x${j * step + 1}`),
    }
  }

function flags(rows: number, count: number, share: number, random: Random): Columns {
  return range(count).map(() => new Float64Array(rows).map(() => Number(random.uniform() < share)))
}

function walk(rows: number, random: Random): Float64Array {
  let place = 0
  return noise(rows, random).map((step) => (place += step))
}

function withSubjects(relevant: number, isBinary: boolean, random: Random): Draw {
  const ofPatient = (values: Float64Array) =>
    new Float64Array(320).map((_, row) => values[row >> 3])
  const x = [...normalColumns(320, 2, random), ...normalColumns(40, 20, random).map(ofPatient)]
  const own = ofPatient(noise(40, random))
  const y = plusNoise(
    signalOf(x, relevant, 1).map((each, row) => each + 1.5 * own[row]),
    random,
  )
  const patient_id = Array.from(y, (_, row) => `P${row >> 3}`)
  const data = { ...named(x), patient_id, y: isBinary ? y.map((each) => Number(each > 0)) : y }
  return { data: { data, response: 'y' }, truth: first(relevant) }
}

function withDates(relevant: number, random: Random): Draw {
  const x = range(10).map(() => walk(300, random))
  const drift = walk(300, random)
  const y = signalOf(x, relevant, 1).map((each, row) => each + drift[row])
  const date = Array.from(y, (_, row) => new Date(Date.UTC(2020, 0, 1 + row)))
  return { data: { data: { ...named(x), date, y }, response: 'y' }, truth: first(relevant) }
}

function withTypo(where: 'x' | 'y', random: Random): Draw {
  const x = normalColumns(300, 10, random).map((values) => values.map((each) => 50 + 10 * each))
  const y = plusNoise(signalOf(x, 2, 0.08), random).map((each) => each + 20)
  ;(where === 'x' ? x[0] : y)[7] *= 100
  return { data: { x: named(x), y }, truth: first(2) }
}

const KINDS: Record<string, (random: Random) => Draw> = {
  'a tenth of the cells blank'(random) {
    const x = normalColumns(500, 30, random)
    const y = plusNoise(signalOf(x, 5, 1), random)
    const blanked = x.map((values) =>
      values.map((each) => (random.uniform() < 0.1 ? Number.NaN : each)),
    )
    return { data: { x: named(blanked), y }, truth: first(5) }
  },
  'a mistyped predictor': (random) => withTypo('x', random),
  'a mistyped response': (random) => withTypo('y', random),
  'a flag that raises a risk'(random) {
    const x = flags(2000, 30, 0.03, random)
    return {
      data: { x: named(x), y: x[0].map((on) => Number(random.uniform() < (on ? 0.3 : 0.05))) },
      truth: first(1),
    }
  },
  'ten responses that share a signal'(random) {
    const x = normalColumns(50, 10, random)
    const signal = x[0].map((_, row) => sum(range(5).map((j) => x[j][row])))
    return {
      data: {
        x: named(x),
        y: named(
          range(10).map(() => plusNoise(signal, random)),
          'y',
        ),
      },
      truth: first(5),
    }
  },
  'noise: rare flags, log-normal response': (random) => ({
    data: {
      x: named(flags(500, 200, 0.01, random)),
      y: noise(500, random).map((each) => Math.exp(1.5 * each)),
    },
    truth: [],
  }),
  'noise: rare flags, overdispersed counts': (random) => ({
    data: {
      x: named(flags(500, 200, 0.01, random)),
      y: noise(500, random).map((each) => drawCount(Math.exp(1.2 * each), random)),
    },
    truth: [],
  }),
  'noise: rare flags, rare class': (random) => ({
    data: { x: named(flags(500, 200, 0.01, random)), y: flags(500, 1, 0.05, random)[0] },
    truth: [],
  }),
  'noise: 40 patients, 8 rows each': (random) => withSubjects(0, false, random),
  'noise: the same, two classes': (random) => withSubjects(0, true, random),
  '40 patients, two effects': (random) => withSubjects(2, false, random),
  'noise: random walks with a date': (random) => withDates(0, random),
  'random walks, two effects': (random) => withDates(2, random),
}

export const UNTIDY = Object.entries(KINDS).map(([name, draw]) => ({
  name,
  draw: (seed: number) => draw(createRandom(seed, name)),
}))
