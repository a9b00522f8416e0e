import { clamp } from '@vs/core/numeric'
import { formatNumber } from '@vs/core/text'
import { logOnePlus, type Vector } from '@vs/kernels'
import type { Frame } from '../../data/frame'
import type { Response, Units } from '../../data/study'

/**
 * With h the logarithm (power 0) or the square root (power ½), a response is linear as
 * h(y − lower) − h(upper − y). A side without an origin is left out, so a logit has both.
 */
export interface Scale {
  readonly power: 0 | 0.5
  readonly lower?: number
  readonly upper?: number
}

export function transform({ power, lower, upper }: Scale, y: number): number {
  const h = power === 0 ? Math.log : Math.sqrt
  return (lower === undefined ? 0 : h(y - lower)) - (upper === undefined ? 0 : h(upper - y))
}

export function derivative(
  { power, lower = -Infinity, upper = Infinity }: Scale,
  y: number,
): number {
  return power === 0
    ? 1 / (y - lower) + 1 / (upper - y)
    : 0.5 / Math.sqrt(y - lower) + 0.5 / Math.sqrt(upper - y)
}

function invert({ power, lower, upper }: Scale, value: number): number {
  if (lower !== undefined && upper !== undefined)
    return lower + (upper - lower) / (1 + Math.exp(-value))
  const inverse = (each: number) => (power === 0 ? Math.exp(each) : Math.max(each, 0) ** 2)
  return lower === undefined ? (upper ?? 0) - inverse(-value) : lower + inverse(value)
}

/** Beyond the training values, growth slows to a square root over this share of their range. */
const EASING = 1 / 16

/** A Scale that eases off beyond the training values, so that no prediction can explode. */
export function continued(scale: Scale, [least, most]: readonly [number, number]) {
  const [bottom, top] = [transform(scale, least), transform(scale, most)]
  const { lower = -Infinity, upper = Infinity } = scale
  const reach = EASING * (most - least)
  return {
    forward(y: number): number {
      const inside = clamp(y, least, most)
      const beyond = y - inside
      return (
        transform(scale, inside) +
        beyond * (1 + Math.abs(beyond) / (2 * reach)) * derivative(scale, inside)
      )
    },
    slope(y: number): number {
      const inside = clamp(y, least, most)
      return derivative(scale, inside) * (1 + Math.abs(y - inside) / reach)
    },
    back(value: number): number {
      const inside = clamp(value, bottom, top)
      if (inside === value) return invert(scale, value)
      const end = value > top ? most : least
      const tangent = (value - inside) / derivative(scale, end)
      return clamp(
        end + (2 * tangent) / (1 + Math.sqrt(1 + (2 * Math.abs(tangent)) / reach)),
        lower,
        upper,
      )
    },
  }
}

export function nameOnScale(name: string, scale?: Scale | null): string {
  if (!scale) return name
  const { power, lower, upper } = scale
  const above = !lower
    ? name
    : `${name} ${lower < 0 ? '+' : '−'} ${formatNumber(Math.abs(lower), 5)}`
  const h = power === 0 ? 'log' : 'sqrt'
  if (upper === undefined) return `${h}(${above})`
  const below = `${formatNumber(upper, 5)} − ${name}`
  return lower === undefined
    ? `−${h}(${below})`
    : `log(${lower ? `(${above})` : above} / (${below}))`
}

/** The transformed response is standardised to agree with the plain one at its centre. */
export function unitsOnScale({ centre, scale: unit }: Response, scale: Scale | null): Units {
  return scale
    ? { centre: transform(scale, centre), scale: unit * derivative(scale, centre) }
    : { centre, scale: unit }
}

/** Writes a response on a Scale, standardised, and returns the mean logarithm of the Jacobian. */
export function writeScaled(
  frame: Frame,
  m: number,
  { power, lower, upper }: Scale,
  out: Vector,
): number {
  const { centre, scale: unit } = frame.study.responses[m]
  const [plain, logs] = [frame.response(m), frame.vector()]
  const rates = [lower, upper].flatMap((origin) =>
    origin === undefined ? [] : unit / (centre - origin),
  )
  const total = rates.reduce((all, rate) => all + Math.abs(rate), 0)
  let logJacobian = 0
  out.fill(0)
  for (const rate of rates) {
    logOnePlus(frame.space, rate, plain, logs)
    logJacobian += ((power - 1) * frame.total(frame.weights, logs)) / frame.study.size
    if (power === 0) frame.columns.combine([out, logs], [1, Math.sign(rate) / total], out)
    else
      for (let row = 0; row < out.length; row++)
        out[row] = (2 * (Math.sqrt(1 + rate * plain[row]) - 1)) / rate
  }
  return logJacobian
}

interface Jacobian {
  /** The mean of log g′. */
  readonly meanLog: number
  /** The mean of g′², by which rounding counts for more or less. */
  readonly meanSquare: number
}

const PLAIN: Jacobian = { meanLog: 0, meanSquare: 1 }
const jacobians = new WeakMap<Vector, Jacobian>()

export function scaledResponse(frame: Frame, m: number, scale: Scale | null): Vector {
  if (!scale) return frame.response(m)
  return frame.derived(`${m}/${scale.power}/${scale.lower}/${scale.upper}`, (out) => {
    const { values, centre } = frame.study.responses[m]
    const meanLog = frame.scoped(() => writeScaled(frame, m, scale, out))
    let squares = 0
    for (let row = 0; row < out.length; row++)
      squares += frame.weights[row] * derivative(scale, values[row]) ** 2
    jacobians.set(out, {
      meanLog,
      meanSquare: squares / frame.study.size / derivative(scale, centre) ** 2,
    })
  })
}

export const jacobianOf = (frame: Frame, m: number, scale: Scale | null): Jacobian =>
  (scale && jacobians.get(scaledResponse(frame, m, scale))) ?? PLAIN
