import { Effects } from './effects'
import { FAR, FINE, NEAR } from './families'
import { coverageOf } from './far'
import type { BlocksModel } from './model'
import { varianceOf } from './responses'
import type { Search } from './search'

/** A robust fit can lose variance by gaining a column, and wild outliers can make a variance overflow. */
const toShare = (value: number) => Math.max(0, Math.min(1, value)) || 0

/** What a finished search found, by name and in the user's units. */
export function describe(search: Search, alpha: number): BlocksModel {
  const { examiner, members, trials, farEntries } = search
  const { predictors, responses, table } = examiner.problem
  const nameOf = (column: number) => predictors[column].name
  const variances = responses.map(({ values }) => varianceOf(values))
  const standIns = trials.map((trial) => trial.standIns.map(nameOf))

  return examiner.withFit(members, (fit) => {
    const effects = new Effects(fit, predictors)
    const left = fit.residuals.map(varianceOf)
    const columns = trials.flatMap(({ column, own, unexplained }, k) => {
      if (!own) return []
      // Columns that vouch only for each other must answer for the whole scan that found them.
      const entry = own.columns.length > 1 ? farEntries.get(column) : undefined
      const logP = Math.max(own.logP, entry?.logP ?? -Infinity)
      const shares = unexplained.map((variance, r) => (variance - left[r]) / variances[r] || 0)
      const share = Math.max(...shares)
      return {
        name: nameOf(column),
        pValue: Math.exp(logP),
        log10P: logP / Math.LN10,
        partners: own.columns.slice(0, -1).map(nameOf),
        depth: own.depth,
        response: responses[shares.indexOf(share)].name,
        share: toShare(share),
        standIns: standIns[k],
        effect: effects.of(column),
      }
    })
    const families = [...NEAR, ...FINE, ...FAR]
      .filter((family) => family.members <= members.length)
      .map((family) => ({
        name: family.name,
        coverage: coverageOf(examiner.screen, examiner.scanOf(family, members)),
      }))
    return {
      alpha,
      rowCount: table.rowCount,
      predictorCount: predictors.length,
      responses: responses.map(({ name, source, idleRows }, r) => ({
        name,
        source,
        explained: toShare(1 - left[r] / variances[r]),
        isPartial: idleRows.length > 0,
      })),
      columns: columns.sort((a, b) => a.log10P - b.log10P),
      interactions: effects.interactions(),
      families,
      stoppedBy: search.limit,
    }
  })
}
