import type { Basis, Column, Dataset } from '@vs/core'
import { allocateColumns } from '@vs/core/columns'
import { extremesOf, sum } from '@vs/core/numeric'
import {
  cosines,
  type Expansion,
  expand,
  levels,
  linear,
  missing,
  type ProductState,
  product,
  spline,
} from '@vs/design'

/** A term of the saved model, centred and scaled so that its group can share one prior variance. */
export interface Feature {
  readonly expansion: Expansion
  readonly basis: Basis
  readonly term: number
  readonly centre: number
  readonly scale: number
  readonly values: Float64Array
}

/** Features whose coefficients are drawn from one normal law. Groups of the same name share it. */
export interface Group {
  readonly name: string
  readonly features: readonly Feature[]
}

/** The prior deviation of cosine k falls as this power of k: between a rough curve's and a spline's. */
const DECAY = 1.5

/** Builds the model's terms on the rows of a Dataset, each just once. */
export class Features {
  private readonly known = new Map<string, Feature[]>()

  constructor(readonly data: Dataset) {}

  /** A number's straight line, or the levels of a text. */
  plain(column: number): Feature[] {
    const isText = this.data.predictors[column].levels !== undefined
    return isText
      ? this.build('levels', levels({ baseline: false }), [column], () => 1)
      : this.build('line', linear(), [column], (_, deviation) => 1 / deviation)
  }

  gaps(column: number): Feature[] {
    return this.build('gaps', missing(), [column], () => 1)
  }

  /** A curve in the column's ranks, which suits a skewed column. */
  waves(column: number, depth: number): Feature[] {
    return this.build(
      `waves ${depth}`,
      cosines({ depth }),
      [column],
      (term) => (term + 1) ** -DECAY,
    )
  }

  /** A curve in its own units, which follows the tails. */
  bends(column: number): Feature[] {
    const basis = spline({ bends: 4, line: false })
    return this.build('bends', basis, [column], (_, deviation) => 0.5 / deviation)
  }

  productOfLines(columns: readonly number[]): Feature[] {
    return this.build('lines', product(), columns, (_, deviation) => 1 / deviation)
  }

  /** The products of the columns' cosines, to the given depths, and of their levels. */
  surface(columns: readonly number[], depths: readonly number[]): Feature[] {
    const sources = columns.map((j) => this.data.predictors[j])
    const of = sources.map(
      (source, k): Basis => (source.levels ? levels() : cosines({ depth: depths[k] })),
    )
    return this.build(`surface ${depths}`, product({ of }), columns, (term, _, { variable }) => {
      let [rest, scale] = [term, 1]
      for (const { isText, terms } of (variable.state as ProductState).factors) {
        if (!isText) scale *= ((rest % terms.length) + 1) ** -DECAY
        rest = Math.floor(rest / terms.length)
      }
      return scale
    })
  }

  private build(
    kind: string,
    basis: Basis,
    columns: readonly number[],
    scaleOf: (term: number, deviation: number, expansion: Expansion) => number,
  ): Feature[] {
    const key = `${kind} of ${columns}`
    const known = this.known.get(key)
    if (known) return known
    const { predictors, rowCount } = this.data
    const expansion = expand(
      basis,
      columns.map((j): Column => predictors[j]),
    )
    const features = allocateColumns(expansion.names.length, rowCount).flatMap((values, term) => {
      expansion.write(term, values)
      const { centre, deviation } = centred(values)
      if (!(deviation > 0)) return []
      const scale = scaleOf(term, deviation, expansion)
      for (let row = 0; row < rowCount; row++) values[row] *= scale
      return { expansion, basis, term, centre, scale, values }
    })
    this.known.set(key, features)
    return features
  }
}

/** Takes the mean out of the values. */
function centred(values: Float64Array): { centre: number; deviation: number } {
  const [least, most] = extremesOf(values)
  if (least === most) return { centre: least, deviation: 0 }
  const centre = sum(values) / values.length
  let squares = 0
  for (let row = 0; row < values.length; row++) {
    values[row] -= centre
    squares += (values[row] / (most - least)) ** 2
  }
  return { centre, deviation: (most - least) * Math.sqrt(squares / values.length) }
}
