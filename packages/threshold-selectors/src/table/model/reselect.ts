import { withWorkspaces } from '@vs/kernels'
import { Fit } from '../fit/fit'
import { withMembers } from '../fit/structure'
import { Terms } from '../fit/terms'
import { TREND, widthOf } from '../problem/basis'
import type { Problem } from '../problem/problem'
import { selectForward } from '../search/pursuit'
import type { Search } from '../search/search'

/** Forward selection on some of the rows, of as many trends as there were members in doubt. */
export function reselector(
  { predictors }: Problem,
  { examiner, structure }: Search,
  firm: readonly number[],
  steps: number,
) {
  const { screen, terms, responses } = examiner
  const known = withMembers(structure, firm)
  const open = examiner
    .outside(known)
    .filter((column) => widthOf(screen.bases[column], TREND, 1) === 1)
  const products = examiner.withFit(known, [], (fit) =>
    fit.regressors.map(({ term }) => term.factors),
  )
  return (training: Float64Array) =>
    withWorkspaces((allocate) => {
      const apply = (values: Float64Array) => {
        terms.map?.apply(values)
        for (let row = 0; row < values.length; row++) values[row] *= training[row]
      }
      const own = new Terms(predictors, screen.bases, responses.length, allocate, {
        apply,
        applyTransposed: apply,
      })
      const kept = responses.map(({ name, source, values, clipRows }) => ({
        name,
        source,
        values: values.map((value, row) => value * training[row]),
        clipRows: clipRows.filter((row) => training[row] > 0),
      }))
      const fit = new Fit(own, kept, firm)
      for (const factors of products) fit.include(own.termOf(factors))
      fit.settle()
      return selectForward(fit, open, steps)
    })
}
