import { type Catalog, type Dataset, InputError, type Selection, type Selector } from '@vs/core'
import type { StableSelection } from '@vs/stability'
import type { SelectorFlags } from './flags'
import { paragraphs, textTable } from './text'

const MOST_VARIABLES_SHOWN = 20
/** A variable that the full data leave out is still shown if this share of the refits select it. */
const NOTABLE_FREQUENCY = 0.1

/** The selector itself, or under --stability one that also refits it on subsamples. */
export function withStability<Model>(
  selector: Selector<Dataset, Model>,
  { stability: subsamples, stabilityThreshold: threshold }: SelectorFlags,
  catalog: Catalog,
): Selector<Dataset, Model> {
  if (subsamples !== undefined)
    return catalog.selector('stability', { selector, subsamples, threshold })
  if (threshold !== undefined) throw new InputError('--stability-threshold needs --stability.')
  return selector
}

export function isStable<Model>(selection: Selection<Model>): selection is StableSelection<Model> {
  return 'frequencies' in selection && 'stability' in selection
}

export function stabilityJson({ frequencies, stability }: StableSelection): object {
  return { frequencies, stability }
}

export function stabilityText({ stability }: StableSelection): string {
  const { summary, variables, clusters, bound } = stability
  const rows = variables
    .filter(({ frequency, selected }) => selected || frequency >= NOTABLE_FREQUENCY)
    .map(({ name, frequency, selected }) => [name, frequency.toFixed(2), selected ? 'yes' : 'no'])
  const groups = (clusters?.groups ?? []).map(({ label, size, jaccard, recovered }) => [
    label,
    size,
    jaccard.toFixed(2),
    recovered.toFixed(2),
  ])
  return paragraphs(
    summary,
    rows.length > 0 &&
      textTable(['variable', 'frequency', 'selected'], rows, {
        align: 'lrl',
        most: MOST_VARIABLES_SHOWN,
      }),
    groups.length > 1 &&
      textTable(['group', 'rows', 'mean Jaccard', 'recovered'], groups, { align: 'rrrr' }),
    bound.assumptions,
  )
}
