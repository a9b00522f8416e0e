import type { Candidate, Choice } from '../contracts/criterion'
import type { Groups, Selection } from '../contracts/selector'
import type { Dataset } from '../data/dataset'
import { listNames, type Warning } from '../errors'
import { PluginError } from './error'

/** A rule that a result must keep, and the words for a result that breaks it. */
type Demand = (holds: boolean, fault: string) => void

const demandOf =
  (title: string): Demand =>
  (holds, fault) => {
    if (!holds) throw new PluginError(`${title} returned ${fault}.`)
  }

const isText = (value: unknown) => typeof value === 'string'

const isListOf = <Item>(list: readonly Item[] | undefined, isItem: (item: Item) => boolean) =>
  Array.isArray(list) && list.every(isItem)

function checkShared(demand: Demand, result: Pick<Partial<Choice>, 'warnings' | 'views'>): void {
  demand(
    isListOf(result.warnings ?? [], (warning) => isText(warning?.code) && isText(warning.message)),
    '"warnings" that are not a list of { code, message }',
  )
  demand(
    isListOf(result.views ?? [], (view) => isText(view?.kind) && isText(view.title)),
    '"views" that are not a list of { kind, title, … }',
  )
}

function checkGroups(demand: Demand, groups: Groups, rowCount?: number): void {
  const isPerRow = (list: unknown) =>
    Array.isArray(list) && list.length === (rowCount ?? list.length)
  demand(
    isPerRow(groups.labels) && isListOf(groups.memberships, isPerRow),
    '"groups" whose "labels" and "memberships" do not have one entry for each row',
  )
}

/** The result's warnings, after those of the input that it did not pass on. */
function passOn(input: readonly Warning[], own: readonly Warning[]): Warning[] {
  const messages = new Set(own.map(({ message }) => message))
  return [...input.filter(({ message }) => !messages.has(message)), ...own]
}

/** Checks what the selector called `title` returned, and fills in what it left out. */
export function completeSelection(
  result: Partial<Selection> | undefined,
  input: unknown,
  title: string,
): Selection {
  const demand = demandOf(title)
  const data = (input ?? {}) as Partial<Dataset>
  demand(isListOf(result?.selected, isText), 'no "selected" list of names')
  const { selected: listed = [], evidence, model = null, warnings = [], groups } = result ?? {}
  const selected = [...new Set(listed)]
  const known = new Set(data.predictorNames ?? selected)
  const unknown = selected.filter((name) => !known.has(name))
  demand(unknown.length === 0, `names that are not predictors: ${listNames(unknown)}`)
  demand(
    isListOf(evidence ?? [], (each) => isText(each?.name) && Number.isFinite(each.strength)),
    '"evidence" that is not a list of { name, strength } with finite strengths',
  )
  demand(isText(result?.summary ?? ''), 'a "summary" that is not text')
  checkShared(demand, { warnings, views: result?.views })
  if (groups) checkGroups(demand, groups, data.rowCount)
  return {
    ...result,
    selected,
    evidence: evidence ?? selected.map((name) => ({ name, strength: 1 })),
    model,
    warnings: passOn(data.warnings ?? [], warnings),
  }
}

/** Checks what the criterion called `title` returned, and fills in what it left out. */
export function completeChoice(
  result: Partial<Choice> | undefined,
  candidates: readonly Candidate[],
  title: string,
): Choice {
  const demand = demandOf(title)
  demand(!(result instanceof Promise), 'a promise; "choose" must not be async')
  const { id = '', diagnostics = {}, warnings = [] } = result ?? {}
  demand(
    candidates.some((candidate) => candidate.id === id),
    `an "id" that no candidate has: ${JSON.stringify(result?.id)}`,
  )
  const scores = result?.scores ?? candidates.map((candidate) => (candidate.id === id ? 0 : 1))
  demand(
    isListOf(scores, Number.isFinite) && scores.length === candidates.length,
    '"scores" that are not one finite number for each candidate',
  )
  checkShared(demand, { warnings, views: result?.views })
  return { ...result, id, scores, diagnostics, warnings }
}
