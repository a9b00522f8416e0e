import type { Selection, Warning } from '@vs/core'
import type { Sample } from '../data/prepare'
import { groupsOf } from '../model/groups'
import { NO_STANDARD_ERRORS } from '../model/information'
import type { MixtureModel } from '../model/mixture'
import type { Chosen } from '../search/choose'
import type { Explorer, StartCount } from '../search/explorer'
import { answerOf } from './answer'
import { certaintyOf, type GroupCount, groupCountsOf, groupCountsTable } from './certainty'
import { effectPlots } from './effects'
import { evidenceOf } from './evidence'
import { noticesOf, observedGroups, outliersOf } from './findings'
import { checkPlots, groupPlots, slopeMaps } from './plots'
import { runnersUpTable } from './runners-up'
import {
  coefficientsTable,
  equationsTable,
  groupsTable,
  membershipTable,
  variablesTable,
} from './tables'
import { summarise } from './words'

/** The chosen mixture, and what was learnt on the way to it. */
export interface ChosenMixture extends MixtureModel {
  /** The kind of noise, in words. */
  readonly noise: string
  /** The rows, from 1, that lie far from every group; the farthest first. */
  readonly outliers: readonly number[]
  /** Whether EM met its tolerance within its budget. */
  readonly converged: boolean
  /** How each number of groups fared. */
  readonly groupCounts: readonly GroupCount[]
  /** The starts for the chosen K. One group needs none. */
  readonly starts?: StartCount
}

/** Says so if the user's range forced more groups than the data show. */
function forcedGroups(explorer: Explorer): Warning[] {
  const isForced = explorer.best.structure.groups < explorer.plan.leastGroups
  return isForced
    ? [{ code: 'fewer-groups', message: 'The data show fewer groups than were asked for.' }]
    : []
}

export function selectionOf(
  sample: Sample,
  explorer: Explorer,
  chosen: Chosen,
): Selection<ChosenMixture> {
  const { search, study } = explorer
  const { candidates, choice } = chosen
  const { input } = sample.prepared
  const answer = answerOf(search, sample, chosen.fit)
  const { model, shares, labels } = answer
  const { fit } = answer.present
  const { structure } = fit
  const { ranking, selected } = evidenceOf(answer)
  const outliers = outliersOf(search, sample, fit)
  const groupCounts = groupCountsOf(explorer, chosen)
  const starts = explorer.startCounts.get(structure.groups)
  const names = new Set(selected.map(({ name }) => name))
  return {
    selected: model.predictors.map(({ name }) => name).filter((name) => names.has(name)),
    evidence: selected,
    model: {
      ...model,
      noise: search.models[structure.model].describe(structure),
      outliers,
      converged: fit.converged,
      groupCounts,
      ...(starts && { starts }),
    },
    summary: [
      ...summarise(model, selected, input.predictorNames.length),
      ...certaintyOf(groupCounts, structure.groups),
    ].join(' '),
    candidates,
    choice,
    groups: groupsOf(input.rowCount, sample.rows, shares),
    views: [
      ...groupsTable(answer, ranking),
      ...variablesTable(ranking),
      equationsTable(answer),
      ...membershipTable(answer),
      ...groupCountsTable(groupCounts),
      ...effectPlots(answer, ranking),
      ...groupPlots(answer),
      ...slopeMaps(answer, ranking),
      ...coefficientsTable(answer),
      ...checkPlots(answer),
      ...runnersUpTable(search, chosen),
    ],
    warnings: [
      ...forcedGroups(explorer),
      ...observedGroups(study, structure.groups, labels),
      ...sample.warnings,
      ...noticesOf(search, fit, outliers),
      ...(answer.variances ? [] : [NO_STANDARD_ERRORS]),
      ...choice.warnings,
    ],
  }
}
