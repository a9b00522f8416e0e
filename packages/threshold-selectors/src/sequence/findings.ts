import type { Selection, View } from '@vs/core'
import { logChiSquareTail } from '@vs/core/tails'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import { formatIndex, type Observations } from '@vs/sequence-model'
import type { Rule } from './rules'

const MOST_SHOWN = 40

/** A coefficient or a block that passed its threshold. */
export interface Finding {
  /** The coefficient's support, or the block I. */
  readonly variables: readonly number[]
  /** Of a coefficient only. */
  readonly frequencies?: readonly number[]
  /** y_k, of a coefficient only. */
  readonly value?: number
  /** n y_k², or its sum over the block: a chi-square if the variable is irrelevant. */
  readonly energy: number
  readonly degrees: number
}

/** For each selected variable, what selected it. */
export type Findings = Map<number, Finding>

/**
 * Keeps each variable's largest coefficient, or its largest block of the lowest order: a higher
 * order would add companions that have nothing to do with it.
 */
export function record(findings: Findings, variable: number, finding: Finding): void {
  const held = findings.get(variable)
  if (!held || (held.degrees === finding.degrees && held.energy < finding.energy)) {
    findings.set(variable, finding)
  }
}

export interface SequenceFit {
  readonly d: number
  readonly n: number
  readonly rule: Rule
  /** The selected variables by number, in the order of `selected`. */
  readonly variables: readonly number[]
  /** What selected each of them. */
  readonly findings: readonly Finding[]
  /** How many coefficients were read. A simulation that reads none leaves it out. */
  readonly reads?: number
}

function describe(finding: Finding, rule: Rule, nameOf: (variable: number) => string): string {
  const { variables, frequencies = [], value = 0, energy, degrees } = finding
  if (rule.kind === 'coefficients') {
    const size = formatNumber(Math.sqrt(energy))
    return `coefficient ${formatIndex({ variables, frequencies })} = ${formatNumber(value)}, ${size} standard errors against ${formatNumber(rule.threshold)}`
  }
  const { threshold } = rule.tests[variables.length - 1]
  return `block {${variables.map(nameOf).join(', ')}}: energy ${formatNumber(energy)} on ${degrees} coefficients against ${formatNumber(threshold)}`
}

function viewsOf(evidence: Selection['evidence']): View[] {
  if (evidence.length === 0) return []
  const shown = evidence.toSorted((a, b) => b.strength - a.strength).slice(0, MOST_SHOWN)
  const labels = shown.map(({ name }) => name)
  const values = shown.map(({ strength }) => strength)
  const axis = { label: '−log₁₀ of the chance under noise alone' }
  return [{ kind: 'bars', title: 'What selected each variable', axis, labels, values }]
}

export function toSelection(
  found: Findings,
  rule: Rule,
  { d, n, names }: Pick<Observations, 'd' | 'n' | 'names'>,
  reads?: number,
): Selection<SequenceFit> {
  const nameOf = (variable: number) => names?.[variable - 1] ?? `x${variable}`
  const entries = [...found].sort(([a], [b]) => a - b)
  const evidence = entries.map(([variable, finding]) => ({
    name: nameOf(variable),
    strength: -logChiSquareTail(finding.energy, finding.degrees) / Math.LN10,
    detail: describe(finding, rule, nameOf),
  }))
  const selected = evidence.map(({ name }) => name)
  const variables = entries.map(([variable]) => variable)
  const findings = entries.map(([, finding]) => finding)
  const among = countOf(d, 'variable')
  return {
    selected,
    evidence,
    model: { d, n, rule, variables, findings, ...(reads !== undefined && { reads }) },
    warnings: [],
    summary:
      selected.length > 0
        ? `Selected ${selected.length} of ${among}: ${listNames(selected)}.`
        : `Selected none of ${among}.`,
    views: viewsOf(evidence),
  }
}
