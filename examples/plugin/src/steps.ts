import { type Column, type Dataset, InputError } from '@vs/core'

/** A share of a variance below this is rounding error. */
const NEGLIGIBLE = 1e-12

export interface Step {
  readonly name: string
  /** The share of the response's variance that this step explains, and the share left after it. */
  readonly gain: number
  readonly left: number
}

const dot = (a: Float64Array, b: Float64Array) => a.reduce((sum, value, i) => sum + value * b[i], 0)

/** A centred copy of length 1, or zeros if the column is constant. */
function standardise({ name, values, levels }: Column): Float64Array {
  if (levels) throw new InputError(`Column "${name}" is text; leave it out.`)
  const mean = values.reduce((sum, value) => sum + (value - values[0]), 0) / values.length
  const centred = values.map((value) => value - values[0] - mean)
  const length = Math.sqrt(dot(centred, centred)) || 1
  return centred.map((value) => value / length)
}

/** The steps of forward selection, by Gram–Schmidt on copies of the columns. */
export function* forwardSteps(data: Dataset): Generator<Step> {
  if (data.responses.length > 1 || data.weights) {
    throw new InputError('It takes one response and no weights.')
  }
  const residual = standardise(data.responses[0])
  let open = data.predictors.map((column) => ({ name: column.name, x: standardise(column) }))
  for (let size = 0; size < data.rowCount / 2 && dot(residual, residual) > NEGLIGIBLE; size++) {
    open = open.filter(({ x }) => dot(x, x) > NEGLIGIBLE)
    if (open.length === 0) return
    const scored = open.map(({ name, x }) => ({ name, x, gain: dot(x, residual) ** 2 / dot(x, x) }))
    const best = scored.reduce((a, b) => (b.gain > a.gain ? b : a))
    const direction = best.x.slice()
    for (const x of [residual, ...open.map((each) => each.x)]) {
      const slope = dot(x, direction) / dot(direction, direction)
      for (let i = 0; i < x.length; i++) x[i] -= slope * direction[i]
    }
    yield { name: best.name, gain: best.gain, left: Math.max(dot(residual, residual), NEGLIGIBLE) }
  }
}
