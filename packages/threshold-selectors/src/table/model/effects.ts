import type { Column } from '@vs/core'
import { inner, range } from '@vs/core/numeric'
import { dot, solveForward, type Workspace } from '@vs/kernels'
import type { Response } from '../problem/responses'
import type { Effect, JointEffect } from '../report/result'
import type { Feature, Features } from './features'
import { type Grid, gridOf, quantilesOf, sortedValues } from './grid'
import { type Shapes, selectedGroups } from './groups'
import type { MixedFit, Target } from './mixed-model'

const POINTS_OF_CURVE = 43
const POINTS_OF_MAP = 14
const POINTS_OF_RUG = 150
/** A band holds the curve with probability 0.95. */
const BAND = 1.96

/** Some Features' values at the points of a grid, by their places among the model's coefficients. */
type Design = readonly { readonly place: number; readonly values: Float64Array }[]

/** Reads curves and maps off the fit on the selected columns, with the other columns' terms at their means. */
export class Effects {
  private readonly features: readonly Feature[]
  private readonly predictors: readonly Column[]
  private readonly curves: Map<number, { grid: Grid; design: Design; errors: Float64Array[][] }>
  private readonly fits: Pick<MixedFit, 'coefficients' | 'shape'>[] = []
  private readonly names: readonly string[]

  constructor(
    features: Features,
    private readonly targets: readonly Target[],
    private readonly responses: readonly Response[],
    shapes: Shapes,
  ) {
    this.features = selectedGroups(features, shapes).flatMap((group) => group.features)
    this.predictors = features.data.predictors
    this.names = features.data.responseNames
    this.curves = new Map(
      shapes.members.map((j) => {
        const grid = gridOf(this.predictors[j], POINTS_OF_CURVE)
        const design = this.designAt([
          { ...this.predictors[j], values: grid.values, imputed: undefined },
        ])
        return [j, { grid, design, errors: [] }]
      }),
    )
  }

  /** Takes note of one response's fit, and of the standard errors along each curve. */
  record(space: Workspace, { coefficients, shape, factors }: MixedFit, m: number): void {
    this.fits[m] = { coefficients, shape }
    const contrast = space.vector(this.features.length + 1)
    for (const { grid, design, errors } of this.curves.values()) {
      errors[m] = factors.map((factor) =>
        grid.values.map((_, point) => {
          contrast.fill(0)[0] = Number(!this.targets[m].observations.event)
          for (const { place, values } of design) contrast[place] = values[point]
          solveForward(space, factor, contrast.length, contrast)
          return Math.sqrt(dot(space, contrast, contrast))
        }),
      )
    }
  }

  of(column: number): Effect {
    const curve = this.curves.get(column)
    if (!curve) throw new RangeError(`Column ${column} is not in the model.`)
    const { grid, design, errors } = curve
    const [fitted, lower, upper] = [0, -BAND, BAND].map((deviations) =>
      this.responses.map((response) =>
        this.meansAt(
          design,
          grid.values.length,
          response,
          (m, k, point) => deviations * errors[m][k][point],
        ),
      ),
    )
    const source = this.predictors[column]
    const rug = source.levels ? [] : [...new Set(quantilesOf(sortedValues(source), POINTS_OF_RUG))]
    return { at: grid.at, fitted, lower, upper, rug }
  }

  /** Each pair that the fit joins, strongest first, for the response that it moves most. */
  pairs(): { columns: Column[]; response: Response }[] {
    const places = new Map<string, number[]>()
    for (const [j, { expansion }] of this.features.entries()) {
      const key = JSON.stringify(expansion.variable.sources)
      if (expansion.variable.sources.length === 2 && !places.get(key)?.push(j)) places.set(key, [j])
    }
    const pairs = [...places].map(([key, own]) => {
      const squares = own.map((j) => inner(this.features[j].values, this.features[j].values))
      const energies = this.responses.map((response) => {
        const { m, k } = this.equationOf(response)
        const { family, observations } = this.targets[m]
        const slopes = own.map((j) => this.fits[m].coefficients[k][j + 1] ** 2)
        return (
          inner(slopes, squares) / (family.isQuadratic ? family.start(observations).shape[0] : 1)
        )
      })
      const energy = Math.max(...energies)
      const columns = (JSON.parse(key) as string[]).flatMap((name) =>
        this.predictors.filter((each) => each.name === name),
      )
      return { columns, response: this.responses[energies.indexOf(energy)], energy }
    })
    return pairs.sort((a, b) => b.energy - a.energy)
  }

  mapOf([first, second]: readonly Column[], response: Response): JointEffect {
    const [down, across] = [first, second].map((column) => gridOf(column, POINTS_OF_MAP))
    const [height, width] = [down.values.length, across.values.length]
    const cells = new Float64Array(height * width)
    const design = this.designAt([
      {
        ...first,
        values: cells.map((_, at) => down.values[Math.floor(at / width)]),
        imputed: undefined,
      },
      { ...second, values: cells.map((_, at) => across.values[at % width]), imputed: undefined },
    ])
    for (let row = 0; row < first.values.length; row++) {
      const [i, j] = [down.nearest(first.values[row]), across.nearest(second.values[row])]
      if (i >= 0 && j >= 0) cells[i * width + j]++
    }
    const means = this.meansAt(design, cells.length, response, () => 0)
    const fitted = range(height).map((i) =>
      range(width).map((j) => (cells[i * width + j] > 0 ? means[i * width + j] : null)),
    )
    return {
      names: [first.name, second.name],
      response: response.name,
      at: [down.at, across.at],
      fitted,
    }
  }

  /** The Features that read only the given columns. */
  private designAt(columns: readonly Column[]): Design {
    return this.features.flatMap(({ expansion: { variable }, basis, term, centre, scale }, j) => {
      const sources = variable.sources.flatMap((name) =>
        columns.filter((column) => column.name === name),
      )
      if (sources.length < variable.sources.length) return []
      const values = new Float64Array(sources[0].values.length)
      basis.write(variable.state, sources, term, values)
      return { place: j + 1, values: values.map((value) => scale * (value - centre)) }
    })
  }

  private equationOf({ source, classCode = 0 }: Response): { m: number; k: number } {
    const m = this.names.indexOf(source)
    return { m, k: this.fits[m].coefficients.length > 1 ? classCode : 0 }
  }

  private meansAt(
    design: Design,
    count: number,
    response: Response,
    shift: (m: number, k: number, point: number) => number,
  ): number[] {
    const { m, k } = this.equationOf(response)
    const { coefficients, shape } = this.fits[m]
    const eta = new Float64Array(count * coefficients.length)
    for (const [e, slopes] of coefficients.entries()) {
      for (let point = 0; point < count; point++) {
        let value = slopes[0] + (e === k ? shift(m, k, point) : 0)
        for (const { place, values } of design) value += slopes[place] * values[point]
        eta[e * count + point] = value
      }
    }
    return [...this.targets[m].family.mean(eta, shape, count).subarray(k * count, (k + 1) * count)]
  }
}
