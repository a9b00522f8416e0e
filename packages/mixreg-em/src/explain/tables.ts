import type { Evidence, TableView } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import type { Study } from '../data/study'
import { marginalVariances } from '../em/covariance'
import { degreesOf, type MixtureModel } from '../model/mixture'
import { union } from '../numbers'
import type { Chosen } from '../search/choose'
import type { Fit } from '../search/fit'
import { unitsOf } from '../search/structure'
import { clearPredictors, describeNoise, equationOf } from './words'

const MOST_EQUATIONS = 300
const MOST_COEFFICIENTS = 300
const NEAREST_RIVALS = 3

export function groupsTable(
  model: MixtureModel,
  shares: readonly Float64Array[],
  labels: Int32Array,
): TableView {
  const clear = clearPredictors(model)
  const hasRanks = model.components[0].rank !== undefined
  const rows = model.components.map(({ weight, rank = null }, k) => {
    const own = shares[k].filter((_, row) => labels[row] === k)
    return [
      k + 1,
      own.length,
      weight,
      own.length > 0 ? sum(own) / own.length : null,
      ...(hasRanks ? [rank] : []),
      listNames([...new Set(clear[k].flat())]) || 'none',
    ]
  })
  return {
    kind: 'table',
    title: 'Groups',
    caption: 'Certainty is the mean probability that a row given to the group belongs to it.',
    columns: [
      'group',
      'rows',
      'weight',
      'certainty',
      ...(hasRanks ? ['rank'] : []),
      'what matters in it',
    ],
    rows,
  }
}

export function variablesTable(evidence: readonly Evidence[]): TableView[] {
  const table: TableView = {
    kind: 'table',
    title: 'Variables',
    caption:
      "Strength is the root of the sum of a variable's squared z-scores, over the groups and responses.",
    columns: ['variable', 'strength', 'matters for'],
    rows: evidence.map(({ name, strength, detail = '' }) => [name, strength, detail]),
  }
  return evidence.length > 0 ? [table] : []
}

export function equationsTable(model: MixtureModel): TableView {
  const isStudent = model.components[0].degreesOfFreedom.length > 0
  const rows = model.responses.flatMap((_, m) =>
    model.components.map((component, k) => [
      k + 1,
      Math.sqrt(marginalVariances(component)[m]),
      ...(isStudent ? [degreesOf(component, m) ?? null] : []),
      equationOf(model, component, m),
    ]),
  )
  return {
    kind: 'table',
    section: 'Coefficients',
    title: 'Equations',
    ...(rows.some((row) => String(row.at(-1)).includes(' [')) && {
      caption: 'A term in [brackets] is within two standard errors of zero in that group.',
    }),
    columns: ['group', ...(isStudent ? ['noise scale', 'ν'] : ['noise sd']), 'equation'],
    rows: rows.slice(0, MOST_EQUATIONS),
  }
}

export function membershipTable({ components, terms }: MixtureModel): TableView[] {
  const rows = components
    .slice(1)
    .flatMap(({ logOdds = [] }, index) =>
      logOdds.flatMap((value, j) =>
        value === 0 ? [] : [[index + 2, terms[j - 1] ?? '(intercept)', value]],
      ),
    )
  const columns = ['group', 'term', 'log-odds against group 1']
  return rows.length > 0 ? [{ kind: 'table', title: 'Membership', columns, rows }] : []
}

export function coefficientsTable({ components, responses, terms }: MixtureModel): TableView[] {
  const rows = responses.flatMap((response, m) =>
    terms.flatMap((term, j) =>
      components.flatMap(({ coefficients, standardErrors }, k) => {
        const error = standardErrors?.coefficients[m][j]
        return error ? [[response, term, k + 1, coefficients[m][j], error]] : []
      }),
    ),
  )
  if (rows.length === 0 || rows.length > MOST_COEFFICIENTS) return []
  return [
    {
      kind: 'table',
      section: 'Coefficients',
      title: 'Slopes and standard errors',
      caption:
        'Conditional on the selection: they treat the number of groups and the variables as known.',
      columns: ['response', 'term', 'group', 'slope', 'standard error'],
      rows,
    },
  ]
}

/** What one model has that the chosen one has not, and the reverse. */
function contrast(study: Study, { structure }: Fit, chosen: Fit['structure']): string {
  const pairs = (each: Fit['structure']) => {
    const whole = unitsOf(each, true)[0].members
    const names = each.support.flatMap((variables, m) =>
      variables.map(
        (v) =>
          study.variables[v].name + (whole.includes(v) ? '' : ` for ${study.responses[m].name}`),
      ),
    )
    return new Set(names.sort())
  }
  const [own, theirs] = [pairs(structure), pairs(chosen)]
  const added = [...own].filter((pair) => !theirs.has(pair))
  const dropped = [...theirs].filter((pair) => !own.has(pair))
  const [noise, ranks] = [describeNoise(structure), String(structure.ranks)]
  const parts = [
    added.length > 0 && `with ${listNames(added, 2)}`,
    dropped.length > 0 && `without ${listNames(dropped, 2)}`,
    noise !== describeNoise(chosen) && noise,
    ranks !== String(chosen.ranks) && (structure.ranks ? `ranks ${ranks}` : 'no limit on rank'),
  ]
  return parts.filter(Boolean).join('; ') || 'the same variables'
}

/** The models nearest to the chosen one by the criterion, and the best for each other K. */
export function rivalsTable(
  study: Study,
  { fits, candidates, choice, criterion }: Chosen,
): TableView {
  const { id, scores } = choice
  const chosen = candidates.findIndex((candidate) => candidate.id === id)
  const others = range(fits.length)
    .filter((index) => index !== chosen)
    .sort((a, b) => scores[a] - scores[b])
  const seen = new Set([fits[chosen].structure.groups])
  const shown = others.filter((index, place) => {
    const isFirst = !seen.has(fits[index].structure.groups)
    seen.add(fits[index].structure.groups)
    return isFirst || place < NEAREST_RIVALS
  })
  return {
    kind: 'table',
    section: 'Choice of model',
    title: 'Runner-up models',
    caption: `How far each is behind by the ${criterion} criterion, among ${fits.length} models of up to ${countOf(study.mostGroups, 'group')}.`,
    columns: ['behind by', 'groups', 'predictors', 'how it differs'],
    rows: [chosen, ...shown].map((index) => [
      Number(formatNumber(scores[index] - scores[chosen])),
      fits[index].structure.groups,
      union(fits[index].structure.support).length,
      index === chosen ? 'chosen' : contrast(study, fits[index], fits[chosen].structure),
    ]),
  }
}
