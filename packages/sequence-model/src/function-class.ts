import { checkNumber, InputError } from '@vs/core'
import { NORM } from './budget'
import { type CoefficientsInput, toCoefficients } from './multi-index'

/** Sums of squares that agree this closely are equal but for rounding. */
const ROUNDING = 1e-12

/** Σ(L, κ, d*): the periodic functions of few variables that are smooth and use each of them. */
export interface FunctionClass {
  /** L: for each variable j, Σ k_j⁴ θ_k² is at most this. */
  readonly smoothness: number
  /** κ: each relevant variable carries at least this energy Q^j. */
  readonly kappa: number
  /** d*: at most this many variables are relevant. */
  readonly relevant: number
}

/** A class among d variables, and what the statistician knows of it. */
export interface Problem extends FunctionClass {
  readonly d: number
  /** s: a known bound on d*. By default d* itself. */
  readonly sparsity?: number
}

export interface VariableProfile {
  readonly variable: number
  /** Q^j: the sum of θ_k² over k_j ≠ 0. */
  readonly energy: number
  /** Σ k_j⁴ θ_k² */
  readonly roughness: number
}

/** The smallest class that holds a function, and the share of each of its variables. */
export interface Profile extends FunctionClass {
  readonly variables: readonly VariableProfile[]
}

/** L/κ, once both are checked. */
export function checkRatio({ smoothness, kappa }: { smoothness?: number; kappa?: number }): number {
  const lowest = checkNumber('kappa', kappa, { above: 0 })
  const ratio = checkNumber('smoothness', smoothness, { above: 0 }) / lowest
  if (ratio >= 1 - ROUNDING) return Math.max(1, ratio)
  throw new InputError(
    `kappa (${kappa}) cannot exceed smoothness (${smoothness}): only constants would be in the class.`,
  )
}

/** The problem with its defaults filled in, and `ratio`, L/κ. */
export function checkProblem(problem: Problem): Required<Problem> & { readonly ratio: number } {
  const { d, relevant, kappa, smoothness, sparsity = relevant } = problem
  checkNumber('d', d, { integer: true, min: 1 })
  checkNumber('relevant', relevant, { integer: true, min: 1 })
  if (relevant > d) throw new InputError(`relevant (${relevant}) cannot exceed d (${d}).`)
  checkNumber('sparsity', sparsity, { integer: true, min: relevant, max: d })
  return { d, relevant, kappa, smoothness, sparsity, ratio: checkRatio(problem) }
}

/** L, κ, d* and each Q^j of the function with these coefficients. All are 0 for a constant. */
export function profileOf(signal: CoefficientsInput): Profile {
  const profiles = new Map<number, VariableProfile>()
  for (const { index, value } of toCoefficients(signal)) {
    if (value === 0) continue
    index.variables.forEach((variable, i) => {
      const { energy = 0, roughness = 0 } = profiles.get(variable) ?? {}
      profiles.set(variable, {
        variable,
        energy: energy + value ** 2,
        roughness: roughness + index.frequencies[i] ** NORM * value ** 2,
      })
    })
  }
  const variables = [...profiles.values()].sort((a, b) => a.variable - b.variable)
  return {
    smoothness: variables.reduce((most, { roughness }) => Math.max(most, roughness), 0),
    kappa: variables.reduce(
      (least, { energy }) => Math.min(least, energy),
      variables[0]?.energy ?? 0,
    ),
    relevant: variables.length,
    variables,
  }
}

export function belongsTo(signal: CoefficientsInput, functionClass: FunctionClass): boolean {
  checkRatio(functionClass)
  checkNumber('relevant', functionClass.relevant, { integer: true, min: 0 })
  const { variables } = profileOf(signal)
  const fits = ({ energy, roughness }: VariableProfile) =>
    energy >= functionClass.kappa * (1 - ROUNDING) &&
    roughness <= functionClass.smoothness * (1 + ROUNDING)
  return variables.length <= functionClass.relevant && variables.every(fits)
}
