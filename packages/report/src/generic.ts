import type { Groups, Selection, View } from '@vs/core'
import { countOf, formatCount, listNames } from '@vs/core/text'
import { max, range, sort } from 'd3-array'
import type { ReportContent } from './content'

const CERTAINTY_BINS = 20

/** The result's own sentence, or one that serves any Selection. */
export function summaryOf({ result: { summary, selected }, data, title }: ReportContent): string {
  if (summary || !selected) return summary || title || 'Report'
  const among = data ? ` of ${countOf(data.predictorNames.length, 'predictor')}` : ''
  if (selected.length === 0) return data ? `Selected none${among}.` : 'Selected nothing.'
  return `Selected ${formatCount(selected.length)}${among}: ${listNames(selected)}.`
}

const hasStrengths = ({ evidence = [] }: Partial<Selection>) =>
  evidence.some(({ strength }) => strength !== evidence[0].strength)

function selectedTable(result: Partial<Selection>): View {
  const { selected = [], evidence = [] } = result
  const byName = new Map(evidence.map((each) => [each.name, each]))
  const fields = [
    ...(hasStrengths(result) ? (['strength'] as const) : []),
    ...(evidence.some(({ detail }) => detail) ? (['detail'] as const) : []),
  ]
  return {
    kind: 'table',
    title: 'Selected variables',
    columns: ['variable', ...fields],
    rows: sort(selected, (name) => -(byName.get(name)?.strength ?? -Infinity)).map((name) => [
      name,
      ...fields.map((key) => byName.get(name)?.[key] ?? null),
    ]),
  }
}

function strengthBars({ evidence = [] }: Partial<Selection>): View {
  const sorted = evidence.toSorted((a, b) => b.strength - a.strength)
  return {
    kind: 'bars',
    title: 'Strength of evidence',
    caption: 'Longer is stronger, on the method’s own scale.',
    axis: { label: 'strength' },
    labels: sorted.map(({ name }) => name),
    values: sorted.map(({ strength }) => strength),
  }
}

function groupViews({ labels, memberships }: Groups): View[] {
  const groups = [...new Set(labels)].filter((label) => label !== null).sort((a, b) => a - b)
  const counts = new Map(groups.map((group) => [group, range(CERTAINTY_BINS).fill(0)]))
  labels.forEach((label, row) => {
    const bins = label !== null && counts.get(label)
    const certainty = max(memberships, (each) => each[row]) ?? 1
    if (bins) bins[Math.min(Math.floor(certainty * CERTAINTY_BINS), CERTAINTY_BINS - 1)]++
  })
  const edges = range(CERTAINTY_BINS + 1).map((edge) => edge / CERTAINTY_BINS)
  const histograms = [...counts].map(([group, y]) => ({ name: `Group ${group}`, x: edges, y }))
  return [
    {
      kind: 'table',
      section: 'Groups',
      title: 'Sizes',
      columns: ['group', 'rows'],
      rows: histograms.map(({ name, y }) => [name, y.reduce((total, count) => total + count)]),
    },
    {
      kind: 'plot',
      section: 'Groups',
      title: 'Certainty of membership',
      caption: 'Rows near 1 clearly belong to their group.',
      x: { label: 'probability of the likeliest group' },
      y: { label: 'rows' },
      histograms,
    },
  ]
}

function candidatesPlot({ candidates = [], choice }: Partial<Selection>): View {
  const series = (name: string, models: typeof candidates) => ({
    name,
    x: models.map(({ dimension }) => dimension),
    y: models.map(({ logLikelihood }) => logLikelihood),
  })
  const chosen = candidates.filter(({ id }) => id === choice?.id)
  return {
    kind: 'plot',
    title: 'Candidate models',
    x: { label: 'free parameters' },
    y: { label: 'log-likelihood' },
    points: [series('models', candidates), ...(choice ? [series('chosen', chosen)] : [])],
  }
}

/** What any Selection has to show, for a method that makes no views of its own. */
function genericViews(result: Partial<Selection>): View[] {
  const { groups, candidates, choice } = result
  return [
    ...(hasStrengths(result) ? [strengthBars(result)] : []),
    ...(groups ? groupViews(groups) : []),
    ...(candidates?.length && !choice?.views?.length ? [candidatesPlot(result)] : []),
  ]
}

function listsAll(view: View, names: readonly string[]): boolean {
  if (view.kind !== 'table' || !Array.isArray(view.rows)) return false
  const listed = new Set(view.rows.map((row) => row?.[0]))
  return names.every((name) => listed.has(name))
}

/** The selected variables, unless a table lists them already; the result's views; its Choice's. */
export function viewsOf(result: Partial<Selection>): View[] {
  const { selected = [], views, choice } = result
  const own = views?.length ? views : genericViews(result)
  const titles = new Set(own.map(({ title }) => title))
  const isListed = selected.length === 0 || own.some((view) => listsAll(view, selected))
  return [
    ...(isListed ? [] : [selectedTable(result)]),
    ...own,
    ...(choice?.views ?? []).filter(({ title }) => !titles.has(title)),
  ]
}
