import type { Variable } from '@vs/core'
import { range } from '@vs/core/numeric'
import { expand, type LevelsState, plainBasis } from '@vs/design'
import { savedInteraction } from '../data/carriers'
import { directionsOf } from '../data/directions'
import type { Study, Units } from '../data/study'
import {
  derivedOf,
  diffuseOf,
  isByLevel,
  kindOf,
  ONES,
  ownerOf,
  sourcesOf,
} from '../data/variables'
import type { Regression, Structure } from '../em/component'
import { union, zeros } from '../numbers'
import { isDiffuse } from '../search/structure'

/** A standardised coefficient below this is zero, as those of a constant group are. */
const ROUNDING_ERROR = 1e-14

/** A saved model's terms, and how the Frame's standardised columns are made of them. */
export class Terms {
  /** The variables that have terms of their own. The diffuse effect is spread over the predictors'. */
  readonly variables: readonly number[]
  readonly saved: Variable[] = []
  readonly names: string[] = []
  /** For each term, its variable. */
  readonly owners: number[] = []
  /** Each variable's first term. */
  private readonly starts = new Map<number, number>()

  constructor(
    private readonly study: Study,
    structure: Structure,
  ) {
    const linear = isDiffuse(study, structure) ? study.terms.map(({ predictor }) => predictor) : []
    this.variables = union([...structure.support, structure.gate, structure.spread, linear]).filter(
      (each) => each !== diffuseOf(study),
    )
    for (const variable of this.variables) {
      const expansion = this.expansionOf(variable)
      this.starts.set(variable, this.names.length)
      this.saved.push(expansion.variable)
      for (const name of expansion.names) this.owners[this.names.push(name) - 1] = variable
    }
  }

  /** Hands over what one unit of a column adds to the intercept (at 0) and to each term (from 1). */
  unfold(column: number, add: (place: number, amount: number) => void, amount = 1): void {
    const { study } = this
    const put = (place: number, { centre, scale }: Units) => {
      add(0, (-amount * centre) / scale)
      add(place + 1, amount / scale)
    }
    if (column === ONES) {
      add(0, amount)
      return
    }
    const [variable, place] = ownerOf(study, column)
    if (variable === diffuseOf(study)) {
      for (const [j, share] of directionsOf(study)[place].entries())
        if (share !== 0) this.unfold(j + 1, add, amount * share)
    } else {
      put(
        (this.starts.get(variable) ?? 0) + place,
        study.terms[column - 1] ?? derivedOf(study, variable).units[place],
      )
    }
  }

  /** The intercept, then each term's coefficient, for predictors in the user's units. */
  rewrite({ columns, coefficients, effects = [] }: Regression): number[] {
    const result = zeros(this.names.length + 1)
    for (const [j, column] of columns.entries()) {
      if (Math.abs(coefficients[j]) < ROUNDING_ERROR) continue
      this.unfold(
        column,
        (place, amount) => {
          result[place] += amount
        },
        coefficients[j],
      )
    }
    for (const { variable, carrier, values } of effects) {
      const start = (this.starts.get(variable) ?? 0) + 1
      if (kindOf(this.study, variable) !== 'effects') {
        const loadings = savedInteraction(this.study, variable).loadings[carrier]
        for (const [term, loading] of loadings.entries())
          for (const [code, value] of values.entries())
            result[start + term * values.length + code] += loading * value
        continue
      }
      const { codes } = this.saved[this.variables.indexOf(variable)].state as LevelsState
      const baseline = values[this.baselineOf(variable)]
      result[0] += baseline
      for (const [place, code] of codes.entries()) result[start + place] = values[code] - baseline
    }
    return result
  }

  /** A categorical predictor's levels: the baseline, then that of each term. */
  levelsOf(predictor: number): string[] | undefined {
    const { levels } = this.study.columns[predictor]
    const baseline = levels && this.baselineOf(predictor)
    return levels && [levels[baseline ?? 0], ...levels.filter((_, code) => code !== baseline)]
  }

  private baselineOf(predictor: number): number {
    const { codes } = this.expansionOf(predictor).variable.state as LevelsState
    return range(codes.length + 1).find((code) => codes[code] !== code) ?? 0
  }

  private expansionOf(variable: number) {
    const { study } = this
    const columns = sourcesOf(study, variable).map((predictor) => study.columns[predictor])
    if (['linear', 'effects'].includes(kindOf(study, variable)))
      return expand(plainBasis(columns[0]), columns, study.weights)
    const { basis, state, sources } = isByLevel(study, variable)
      ? savedInteraction(study, variable)
      : { ...derivedOf(study, variable), sources: columns.map(({ name }) => name) }
    return { variable: { sources, basis: basis.spec, state }, names: basis.names(state, sources) }
  }
}
