import { denseCoefficients, entryOrder, type LassoPath, type Term, termName } from '@vs/lasso-path'

/** Beyond so many coefficients in all, only those that are not 0 are listed. */
const MOST_DENSE_COEFFICIENTS = 30_000_000

/** The places of each predictor's terms, in the predictors' order. */
function termsByPredictor(terms: readonly Term[]): [name: string, places: number[]][] {
  const predictors: [string, number[]][] = []
  for (const [place, { predictor }] of terms.entries()) {
    if (predictor === terms[place - 1]?.predictor) predictors[predictors.length - 1][1].push(place)
    else predictors.push([predictor, [place]])
  }
  return predictors
}

const unlessSingle = <Item>(items: readonly Item[]) => (items.length === 1 ? items[0] : items)

function denseJson(path: LassoPath): object {
  const { terms, steps } = path
  const predictors = termsByPredictor(terms)
  const dense = steps.map((step) => step.intercepts.map((_, m) => denseCoefficients(path, step, m)))
  const tabulate = (pick: (values: number[]) => number[]) =>
    dense.map((each) => unlessSingle(each.map(pick)))
  // A text column is one predictor. Beyond two levels, its entry is the deviation of their effects.
  const entryOf = (values: number[], places: number[]) =>
    places.length === 1
      ? values[places[0]]
      : Math.sqrt(places.reduce((sum, t) => sum + (values[t] * terms[t].spread) ** 2, 0))
  const partsBy = (key: 'level' | 'name', label: string) =>
    predictors
      .filter(([, [first]]) => terms[first][key] !== undefined)
      .map(([predictor, places]) => ({
        predictor,
        [label]: places.map((t) => terms[t][key]),
        coefficients: tabulate((values) => places.map((t) => values[t])),
      }))
  const termEffects = partsBy('name', 'terms')
  return {
    predictors: predictors.map(([name]) => name),
    coefficients: tabulate((values) => predictors.map(([, places]) => entryOf(values, places))),
    levelEffects: partsBy('level', 'levels'),
    ...(termEffects.length > 0 && { termEffects }),
  }
}

const sparseJson = ({ terms, steps }: LassoPath) => ({
  predictors: termsByPredictor(terms).map(([name]) => name),
  terms: terms.map(termName),
  nonZero: steps.map(({ active, coefficients }) => ({
    terms: active,
    values: unlessSingle(coefficients),
  })),
})

export function pathJson(path: LassoPath): object {
  const { responses, family, classes, terms, steps, end } = path
  const isHuge = terms.length * steps.length * path.responseSpreads.length > MOST_DENSE_COEFFICIENTS
  return {
    responses,
    family: family.name,
    classes,
    lambdas: steps.map(({ lambda }) => lambda),
    intercepts: steps.map(({ intercepts }) => unlessSingle(intercepts)),
    ...(isHuge ? sparseJson(path) : denseJson(path)),
    shapes: steps[0]?.shape && steps.map(({ shape }) => shape),
    gaps: steps.map(({ gap }) => gap),
    explained: steps.map(({ explained }) => explained),
    variables: steps.map(({ variables }) => variables),
    entryOrder: entryOrder(path).map(({ name }) => name),
    end,
  }
}
