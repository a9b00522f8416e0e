import type { Context } from '@vs/core'
import { clamp, varianceOf } from '@vs/core/numeric'
import { briefOf } from '../model/brief'
import { fitModel } from '../model/model'
import type { Problem } from '../problem/problem'
import { coverageOf } from '../screen/far'
import { appliesTo, FAR, FINE, NEAR, SINGLES } from '../screen/kinds'
import { subjectOf } from '../screen/shortlist'
import { contestedMembers } from '../search/contested'
import type { Finding } from '../search/examiner'
import type { Outcome } from '../search/related-rows'
import { findRelatives } from '../search/relevant'
import type { Search } from '../search/search'
import { findTailEffects } from '../search/tails'
import { effectOf, mapOf, pairsOf } from './effects'
import { detectableShare, nearMissesOf } from './left'
import type { BlocksModel, TestedColumn } from './result'

const MOST_MAPS = 6

/** A robust fit can lose variance by gaining a column, and wild outliers can make a variance overflow. */
const toShare = (value: number) => clamp(value, 0, 1) || 0

/** What the search found, strongest first. */
function findingsOf(search: Search) {
  const { examiner, structure, trials, farEntries } = search
  const variances = examiner.responses.map(({ values }) => varianceOf(values))
  const left = examiner.withFit(structure, [], (fit) => fit.residuals.map(varianceOf))
  const inBulk = trials.flatMap((trial) => {
    const { column, own, unexplained, isSpreadOnly } = trial
    if (!own) return []
    // Columns that vouch only for each other must answer for the whole scan that found them.
    const entry = own.columns.length > 1 ? farEntries.get(column) : undefined
    const shares = unexplained.map((variance, r) => (variance - left[r]) / variances[r] || 0)
    const share = Math.max(...shares)
    const finding = { ...own, logP: Math.max(own.logP, entry?.logP ?? -Infinity) }
    return {
      finding,
      foundIn: 'bulk' as const,
      isSpreadOnly,
      share,
      response: shares.indexOf(share),
      standIns: trial.standIns,
    }
  })
  const inTail = findTailEffects(examiner, structure).map((finding) => {
    const { isSpreadOnly, share, source: response } = finding
    return { finding, foundIn: 'tail' as const, isSpreadOnly, share, response, standIns: [] }
  })
  return [...inBulk, ...inTail].sort((a, b) => a.finding.logP - b.finding.logP)
}

/** What a finished search found, by name and in the user's units. */
export async function describe(
  problem: Problem,
  outcome: Outcome,
  allRelevant: boolean,
  context: Context,
): Promise<BlocksModel> {
  const { search, data, whitening } = outcome
  const { examiner } = search
  const { predictors, responses, table } = problem
  const nameOf = (column: number) => predictors[column].name
  const tested = (finding: Finding): TestedColumn => ({
    name: nameOf(subjectOf(finding)),
    pValue: Math.min(1, Math.exp(finding.logP)),
    log10P: Math.min(0, finding.logP / Math.LN10),
  })
  const all = findingsOf(search)
  // Whichever of two neighbours is the cause, both are relevant.
  const contested = allRelevant ? [] : contestedMembers(search)
  const found = all.filter(
    ({ finding, isSpreadOnly }) => !isSpreadOnly && !contested.includes(subjectOf(finding)),
  )
  const findings = found.map(({ finding }) => finding)
  const relatives = allRelevant ? findRelatives(search, findings.map(subjectOf)) : undefined
  const listed = [...all.map(({ finding }) => finding), ...[...(relatives?.values() ?? [])].flat()]
  const { regression, posterior, explained, remainder } = await fitModel(
    problem,
    data,
    briefOf(problem, outcome, findings),
    context,
  )
  const pairs = pairsOf(posterior, predictors, responses)
  const detectable = detectableShare(outcome)
  const related = data.subject ?? data.time

  return {
    alpha: examiner.level.rate,
    errorRate: examiner.level.isFdr ? 'false-discovery' : 'family-wise',
    rowCount: table.rowCount,
    predictorCount: predictors.length,
    relatedRows:
      whitening && related
        ? { role: whitening.role, name: related.name, correlation: whitening.correlation }
        : null,
    responses: responses.map(({ name, source }, r) => ({
      name,
      source,
      explained: explained[r],
      explainedWithRest: (remainder?.explained ?? explained)[r],
      detectable: detectable * (1 - explained[r]),
    })),
    columns: found.map(({ finding, foundIn, share, response, standIns }) => ({
      ...tested(finding),
      partners: finding.columns.slice(0, -1).map(nameOf),
      depth: Math.max(1, finding.depth),
      foundIn,
      response: responses[response].name,
      share: toShare(share),
      standIns: standIns.map(nameOf),
      ...(relatives && { relatives: relatives.get(subjectOf(finding))?.map(tested) ?? [] }),
      effect: effectOf(posterior, predictors[subjectOf(finding)], responses),
    })),
    spreadOnly: all.flatMap(({ finding, isSpreadOnly }) =>
      isSpreadOnly ? nameOf(subjectOf(finding)) : [],
    ),
    contested: contested.map(nameOf),
    nearMisses: nearMissesOf(search, listed.map(subjectOf)).map(tested),
    restPredicts: remainder?.isClear ?? false,
    interactions: pairs.slice(0, MOST_MAPS).map((pair) => mapOf(posterior, pair)),
    interactionCount: pairs.length,
    families: [...SINGLES, ...NEAR, ...FINE, ...FAR]
      .filter(
        (family) =>
          family.members <= search.members.length && appliesTo(family, examiner.screen.bases),
      )
      .map((family) => ({
        name: family.name,
        coverage: coverageOf(examiner.screen, examiner.scanOf(family, search.members)),
      })),
    stoppedBy: search.limit,
    regression,
  }
}
