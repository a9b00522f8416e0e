import { withWorkspaces } from '@vs/kernels'
import { Fit } from '../fit/fit'
import { withMembers } from '../fit/structure'
import { Terms } from '../fit/terms'
import { TREND, widthOf } from '../problem/basis'
import type { Problem } from '../problem/problem'
import { subjectOf } from '../screen/shortlist'
import type { Finding } from '../search/examiner'
import { logPOfRemainder } from '../search/full-model'
import { selectForward } from '../search/pursuit'
import type { Outcome } from '../search/related-rows'
import type { Search } from '../search/search'
import type { Brief } from './ensemble'

/** A member whose log p-value is not this far past the level might be lost with a fifth of the rows. */
const SAFE_MARGIN = 10
/** The remainder is fitted if it shows at this log p-value, or if it is so few columns as to cost little. */
const HINTED = Math.log(0.05)
const POSSIBLE = Math.log(0.2)
const FEW_COLUMNS = 30
/** On more rows than this, the choice of columns flatters the fit by too little to matter. */
const MOST_ROWS_RESELECTED = 10_000

/** Forward selection on some of the rows, of as many trends as there were members in doubt. */
function reselector(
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

/** @param findings One for each selected column, strongest first. */
export function briefOf(
  problem: Problem,
  { search, whitening }: Outcome,
  findings: readonly Finding[],
): Brief {
  const areRelated = whitening !== undefined
  const { examiner, structure, trials } = search
  const { screen, level } = examiner
  const members = findings.map(subjectOf)
  const doubtful = trials.filter(({ column, own, standIns }) => {
    const isTrend =
      own?.columns.length === 1 && own.depth <= 1 && widthOf(screen.bases[column], TREND, 1) === 1
    return (
      isTrend &&
      members.includes(column) &&
      (own.logP > level.log - SAFE_MARGIN || standIns.length > 0)
    )
  })
  const kept = structure.members.filter(
    (column) => !doubtful.some((trial) => trial.column === column),
  )
  const outside = examiner.outside(structure)
  const { logP, isSeparated } = examiner.withFit(structure, [], (fit) => ({
    logP: logPOfRemainder(fit, outside),
    isSeparated: fit.noises.some((noise) => noise.isExact && noise.logLikelihood !== undefined),
  }))
  // A few folds of related rows are too few to tell a remainder from chance, so there the test must agree.
  const isCheap = outside.length <= FEW_COLUMNS && (!areRelated || logP < POSSIBLE)
  const hasRemainder = isCheap || doubtful.length > 0 || isSeparated || logP < HINTED
  const blocks = findings.map(({ columns, depth }) =>
    columns.toSorted((a, b) => a - b).map((column) => ({ column, index: depth - 3 })),
  )
  const products = [
    ...structure.refinements.map(({ factors }) => factors),
    ...blocks.filter((each) => each.length > 1 || each[0].index > -2),
  ]
  const firm = members.filter((column) => kept.includes(column))
  const brief = {
    members,
    firm,
    products,
    hasRemainder,
    isRemainderCredible: !areRelated || logP < HINTED,
  }
  if (doubtful.length === 0 || screen.rowCount > MOST_ROWS_RESELECTED) return brief
  const forward = reselector(problem, search, kept, doubtful.length)
  return { ...brief, reselect: (training) => [...new Set([...firm, ...forward(training)])] }
}
