import { TREND, widthOf } from '../problem/basis'
import type { Problem } from '../problem/problem'
import { subjectOf } from '../screen/shortlist'
import type { Finding } from '../search/examiner'
import { logPOfRemainder } from '../search/full-model'
import type { Outcome } from '../search/related-rows'
import type { Brief } from './ensemble'
import { SPARE_COSINES } from './groups'
import { reselector } from './reselect'

/** A member whose log p-value is not this far past the level might be lost with a fifth of the rows. */
const SAFE_MARGIN = 10
/** The remainder is fitted if it shows at this log p-value, or if it is so few columns as to cost little. */
const HINTED = Math.log(0.05)
const POSSIBLE = Math.log(0.2)
/** Among more members than this, only the strong ones are worth a curve that nothing called for. */
const MOST_CURVED = 10
const FEW_COLUMNS = 30
/** On more rows than this, what the tests miss, or choose by luck, is too little to matter to a prediction. */
const MOST_ROWS_IN_DOUBT = 10_000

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
  const isLong = screen.rowCount > MOST_ROWS_IN_DOUBT
  // A few folds of related rows are too few to tell a remainder from chance, so there the test must agree.
  const isCheap = outside.length <= FEW_COLUMNS && (areRelated ? logP < POSSIBLE : !isLong)
  const isLeftOut = structure.members.some((column) => !members.includes(column))
  const hasRemainder = isCheap || isLeftOut || doubtful.length > 0 || isSeparated || logP < HINTED
  // A block of depth K counts as a product that takes K cosines, since it may have left no single term.
  const blocks = findings
    .filter(({ columns, depth }) => columns.length > 1 || depth > 1)
    .map(({ columns, depth }) =>
      columns.toSorted((a, b) => a - b).map((column) => ({ column, index: depth - SPARE_COSINES })),
    )
  const products = [...structure.refinements.map(({ factors }) => factors), ...blocks]
  const strong = findings.filter(({ logP }) => logP < level.log - SAFE_MARGIN).length
  const curved = Math.min(MOST_CURVED, members.length <= MOST_CURVED ? members.length : strong)
  const firm = members.filter((column) => kept.includes(column))
  const brief = {
    members,
    firm,
    products,
    curved,
    hasRemainder,
    isRemainderCredible: !areRelated || logP < HINTED,
  }
  if (doubtful.length === 0 || isLong) return brief
  const forward = reselector(problem, search, kept, doubtful.length)
  return { ...brief, reselect: (training) => [...new Set([...firm, ...forward(training)])] }
}
