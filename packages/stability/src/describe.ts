import type { View } from '@vs/core'
import { countOf, formatNumber, listNames, percent } from '@vs/core/text'
import { type ClusterStability, RECOVERED_JACCARD } from './groups'
import type { StabilityFigures } from './tally'

const SECTION = 'Stability'
const MOST_BARS = 40

const hasUsefulBound = ({ stable, bound }: StabilityFigures) => bound.general < stable.length

function describeBound(stability: StabilityFigures): string {
  const { stable, bound } = stability
  if (stable.length === 0) return ''
  return hasUsefulBound(stability)
    ? ` The expected number of false ones is at most ${formatNumber(bound.general, 2)}.`
    : ' The fits select too large a share of the variables to bound the false ones usefully.'
}

/** Low frequencies mean something else when the halves are too small to select much at all. */
function describePower({ variables, meanSelected }: StabilityFigures): string {
  const onAllRows = variables.filter(({ selected }) => selected).length
  return meanSelected < onAllRows / 2
    ? ` Half the rows say much less than all of them: they select ${formatNumber(meanSelected, 2)} variables on average, against ${onAllRows}.`
    : ''
}

/** The stability in a few sentences. */
export function describeStability(stability: StabilityFigures): string {
  const { stable, threshold, subsamples, clusters } = stability
  const often = `selected in at least ${percent(threshold)} of ${subsamples} half-samples`
  const variables =
    stable.length === 0
      ? `No variable is ${often}.`
      : `${countOf(stable.length, 'variable is', 'variables are')} ${often}: ${listNames(stable)}.`
  const groups = clusters
    ? ` ${percent(clusters.share)} of the half-samples also find ${countOf(clusters.count, 'group')}.`
    : ''
  return variables + describeBound(stability) + describePower(stability) + groups
}

function frequencyViews(stability: StabilityFigures): View[] {
  const { variables, threshold, bound } = stability
  if (variables.length === 0) return []
  const shown = variables.slice(0, MOST_BARS)
  const assumptions = hasUsefulBound(stability) ? ` ${bound.assumptions}` : ''
  const cut = shown.length < variables.length ? `The ${MOST_BARS} most frequent variables. ` : ''
  return [
    {
      kind: 'bars',
      section: SECTION,
      title: 'Selection frequency',
      caption: `${cut}Variables that reach the line are stable.${describeBound(stability)}${assumptions}`,
      axis: { label: 'share of the half-samples', include: [0, 1] },
      labels: shown.map(({ name }) => name),
      values: shown.map(({ frequency }) => frequency),
      threshold,
    },
  ]
}

function clusterViews({ counts, groups }: ClusterStability): View[] {
  return [
    {
      kind: 'bars',
      section: SECTION,
      title: 'Number of groups',
      caption: 'Half the rows support fewer parameters, so a small group may merge with another.',
      axis: { label: 'share of the half-samples', include: [0, 1] },
      labels: counts.map(({ count }) => countOf(count, 'group')),
      values: counts.map(({ share }) => share),
    },
    {
      kind: 'table',
      section: SECTION,
      title: 'Stability of each group',
      caption: `Overlap is the Jaccard index with the matching group of a half-sample. From ${RECOVERED_JACCARD} the group counts as found again.`,
      columns: ['group', 'rows', 'mean overlap', 'share found again'],
      rows: groups.map(({ label, size, jaccard, recovered }) => [label, size, jaccard, recovered]),
    },
  ]
}

export function stabilityViews(stability: StabilityFigures): View[] {
  const { clusters } = stability
  return [...frequencyViews(stability), ...(clusters ? clusterViews(clusters) : [])]
}
