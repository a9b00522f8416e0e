import { inner, sum } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../../data/frame'
import type { Response, Study } from '../../data/study'
import type { Posterior, Structure } from '../../em/component'
import { addRidge, equationOf, gramOf, NormalEquations } from '../../em/normal-equations'
import { bestBy } from '../../numbers'
import type { Form, GaussianComponent } from './form'
import { type Scale, writeScaled } from './scale'
import { weighRows } from './shapes'

/** An origin is tried first at this many times the distance from the median to that end of the data. */
const PROBE = 1
const FARTHEST = 10
const GOLDEN_STEPS = 9
/** A side is searched if its first probe gains this much. */
const PROMISING = 1
/** An origin within this share of the data's range of 0, or of 1 or 100 above, is tried there. */
const NEAR_ROUND = 0.5

type Profile = (scale: Scale | null) => number

/** ℓ of one response as a function of its Scale, with the memberships and rows' weights held. */
function profileOf(
  frame: Frame,
  structure: Structure<Form>,
  components: readonly GaussianComponent[],
  { memberships, sizes }: Posterior,
  m: number,
): Profile {
  const { study } = frame
  const equation = equationOf(study, structure.support[m], structure.shared)
  const rows = components.map((component, k) => {
    const { responses, degrees } = component.shapes[component.shapes.length > 1 ? m : 0]
    return weighRows(frame, { component, weights: memberships.column(k) }, { responses, degrees })
  })
  const grams = rows.map(({ weights }) => gramOf(frame, weights, frame.terms(equation.columns)))
  addRidge(equation, grams, components[0].regressions[m].ridge ?? 0)
  const system = new NormalEquations(
    equation,
    grams,
    components.map(({ variances }) => 1 / variances[m]),
  )
  const [scaled, target] = [frame.vector(), frame.vector()]
  const width = equation.columns.length
  const squaresOf = (y: Vector) => {
    const moments = rows.map(({ weights }, k) => {
      frame.combine(
        { columns: [], coefficients: [], effects: components[k].regressions[m].effects },
        target,
        y,
      )
      return Array.from(
        frame.columns
          .products(weights, [target], [...frame.terms(equation.columns), target])
          .subarray(0, width + 1),
      )
    })
    return system.solve(moments).map((b, k) => {
      const fitted = sum(
        b.map((each, i) => each * inner(b, grams[k].entries.slice(i * width, (i + 1) * width))),
      )
      return Math.max(
        moments[k][width] - 2 * inner(b, moments[k]) + fitted,
        sizes[k] * study.responses[m].leastVariance,
      )
    })
  }
  return (scale) => {
    const logJacobian = scale ? frame.scoped(() => writeScaled(frame, m, scale, scaled)) : 0
    const squares = squaresOf(scale ? scaled : frame.response(m))
    const fit = structure.isPooled
      ? study.size * Math.log(sum(squares))
      : inner(sizes, squares.map(Math.log))
    return study.size * logJacobian - fit / 2
  }
}

/** The maximum of a function with one peak between two ends. */
function goldenSection(value: (x: number) => number, from: number, to: number): number {
  const ratio = (Math.sqrt(5) - 1) / 2
  let [low, high] = [from, to]
  let [left, right] = [high - ratio * (high - low), low + ratio * (high - low)]
  let [atLeft, atRight] = [value(left), value(right)]
  for (let step = 0; step < GOLDEN_STEPS; step++) {
    if (atLeft > atRight) {
      ;[high, right, atRight] = [right, left, atLeft]
      left = high - ratio * (high - low)
      atLeft = value(left)
    } else {
      ;[low, left, atLeft] = [left, right, atRight]
      right = low + ratio * (high - low)
      atRight = value(right)
    }
  }
  return atLeft > atRight ? left : right
}

const SIDES = ['lower', 'upper'] as const

function withGap(
  { range }: Response,
  scale: Scale,
  side: (typeof SIDES)[number],
  gap: number,
): Scale {
  return { ...scale, [side]: side === 'lower' ? range[0] - gap : range[1] + gap }
}

const reachOf = ({ range, centre, scale }: Response, end: number) =>
  Math.max(Math.abs(centre - range[end]), scale / 2)

const hasTwoOrigins = ({ lower, upper }: Scale) => lower !== undefined && upper !== undefined

/** Moves each origin of a Scale to where the profile is highest. */
function placeOrigins(response: Response, profile: Profile, start: Scale): Scale {
  let scale = start
  for (const [end, side] of SIDES.entries()) {
    if (scale[side] === undefined) continue
    const at = (logGap: number) => withGap(response, scale, side, Math.exp(logGap))
    const farthest = FARTHEST * reachOf(response, end)
    // Doubles must still tell the origin from the data.
    const nearest = Math.max(
      response.margins[end],
      1e-9 * farthest,
      1e-13 * Math.abs(response.range[end]),
    )
    scale = at(
      goldenSection(
        (logGap) => profile(at(logGap)),
        Math.log(nearest),
        Math.log(Math.max(farthest, nearest)),
      ),
    )
  }
  return scale
}

/** The best Scale of each kind for one response, and the plain one, with what each would gain. */
export function scaleChoices(
  frame: Frame,
  structure: Structure<Form>,
  components: readonly GaussianComponent[],
  posterior: Posterior,
  m: number,
) {
  const response = frame.study.responses[m]
  const profile = profileOf(frame, structure, components, posterior, m)
  const present = structure.form.scales[m]
  const [plain, here] = [profile(null), present && profile(present)]
  const [lower, upper] = SIDES.map((side, end) =>
    withGap(response, { power: 0 }, side, PROBE * reachOf(response, end)),
  )
  const promising = [lower, upper, { ...lower, ...upper }].filter(
    (scale) => profile(scale) > plain + PROMISING,
  )
  const fresh = promising.flatMap((scale): Scale[] =>
    hasTwoOrigins(scale) ? [scale] : [scale, { ...scale, power: 0.5 }],
  )
  // Each origin is placed given the other, so two go on from where they are.
  const goesOn = present && (fresh.length === 0 || hasTwoOrigins(present))
  const starts = goesOn ? [present, ...fresh.filter((scale) => !hasTwoOrigins(scale))] : fresh
  const placed = starts.map((start) => placeOrigins(response, profile, start))
  const choices = [bestBy(placed, profile), present && null].filter(
    (scale, i) => scale !== undefined && (i === 0 || present),
  )
  return choices.map((scale = null) => ({ scale, gain: profile(scale) - (here ?? plain) }))
}

/** The same Scales with origins at 0, or at 1 or 100 above, where the data allow those. */
export function withRoundOrigins({ responses }: Study, form: Form): Form | undefined {
  const scales = form.scales.map((scale, m): Scale | null => {
    if (!scale) return null
    const [least, most] = responses[m].range
    const round = (origin: number, choices: number[]) =>
      choices.find((each) => Math.abs(each - origin) < NEAR_ROUND * (most - least)) ?? origin
    const { lower, upper } = scale
    return {
      ...scale,
      ...(lower !== undefined && { lower: round(lower, least > 0 ? [0] : []) }),
      ...(upper !== undefined && {
        upper: round(
          upper,
          [0, 1, 100].filter((each) => each > most),
        ),
      }),
    }
  })
  return JSON.stringify(scales) === JSON.stringify(form.scales) ? undefined : { ...form, scales }
}
