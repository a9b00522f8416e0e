import type { TableView } from '@vs/core'
import { range } from '@vs/core/numeric'
import { formatNumber, listNames } from '@vs/core/text'
import { kindOf, sourcesOf } from '../data/variables'
import type { Structure } from '../em/component'
import type { Chosen } from '../search/choose'
import type { Search } from '../search/size'
import { unitsOf } from '../search/structure'

const RUNNERS_UP = 5

/** A model's features, in words. */
function featuresOf({ study, models }: Search, structure: Structure): Set<string> {
  const { support, shared, gate, spread, ranks, isPooled } = structure
  const nameOf = (variable: number) => {
    const names = sourcesOf(study, variable)
      .map((j) => study.columns[j].name)
      .join(' × ')
    const kind = kindOf(study, variable)
    if (kind === 'curves') return `curves in ${names}`
    return kind === 'bend' || kind === 'surface'
      ? `a ${kind} in ${names}`
      : names || 'a diffuse effect'
  }
  const [{ members }] = unitsOf(structure, true)
  return new Set([
    ...support.flatMap((own, m) =>
      own.map(
        (variable) =>
          nameOf(variable) + (members.includes(variable) ? '' : ` for ${study.responses[m].name}`),
      ),
    ),
    ...shared.map((variable) => `${nameOf(variable)} shared`),
    ...gate.map((variable) => `${nameOf(variable)} in the gate`),
    ...spread.map((variable) => `spread by ${nameOf(variable)}`),
    ...(ranks ? [`ranks ${ranks}`] : []),
    ...(isPooled ? ['one noise for all groups'] : []),
    `${models[structure.model].describe(structure)} noise`,
  ])
}

/** The models nearest to the chosen one by the criterion, and how each differs from it. */
export function runnersUpTable(search: Search, { fits, candidates, choice }: Chosen): TableView[] {
  const { id, scores } = choice
  const chosen = candidates.findIndex((candidate) => candidate.id === id)
  const nearest = range(fits.length)
    .filter((index) => index !== chosen)
    .sort((a, b) => scores[a] - scores[b])
  const best = featuresOf(search, fits[chosen].structure)
  const rows = nearest.slice(0, RUNNERS_UP).map((index) => {
    const own = featuresOf(search, fits[index].structure)
    const [added, dropped] = [
      [...own].filter((each) => !best.has(each)),
      [...best].filter((each) => !own.has(each)),
    ]
    const differences = [
      added.length > 0 && `with ${listNames(added, 2)}`,
      dropped.length > 0 && `without ${listNames(dropped, 2)}`,
    ]
    return [
      Number(formatNumber(scores[index] - scores[chosen])),
      fits[index].structure.groups,
      differences.filter(Boolean).join('; ') || 'the same variables',
    ]
  })
  const caption = `The nearest of ${fits.length} models. Behind is in log-likelihood, after the penalty for size.`
  return rows.length > 0
    ? [
        {
          kind: 'table',
          section: 'Choice of model',
          title: 'Runner-up models',
          caption,
          columns: ['behind', 'groups', 'how it differs'],
          rows,
        },
      ]
    : []
}
