import type { Spec } from '@vs/core'
import { replaceWithSpecs } from '@vs/core/remote'
import { listNames } from '@vs/core/text'
import type { ReportContent } from './content'

const MOST_ITEMS = 30

type Setting = [name: string, value: string]

/** Nested options as dotted names. A part, such as a Criterion, among them shows as its name. */
function flatten(name: string, value: unknown): Setting[] {
  if (value === undefined || value === '') return []
  if (Array.isArray(value)) {
    const items = value.map((item) => (typeof item === 'object' ? JSON.stringify(item) : item))
    return flatten(name, listNames(items, MOST_ITEMS))
  }
  if (typeof value !== 'object' || value === null) return [[name, String(value)]]
  const spec: Spec | undefined = Object.entries(value).find(([key]) => key.startsWith('$'))?.[1]
  if (spec) return [[name, spec.name], ...flatten(name, spec.options)]
  return Object.entries(value).flatMap(([key, each]) =>
    flatten(name ? `${name}.${key}` : key, each),
  )
}

/** What a reader needs to repeat the run. */
export function settingsOf({ source, method, options, seed, version }: ReportContent): Setting[] {
  const parts = [
    { data: source, method },
    replaceWithSpecs(options),
    { seed, 'vs version': version },
  ]
  return parts.flatMap((part) => flatten('', part))
}
