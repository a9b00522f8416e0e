import { type Context, type Criterion, checkpoint, type Warning } from '@vs/core'
import type { Allocate } from '@vs/kernels'
import type { SparseFit } from '../path/fit'
import type { Problem } from '../path/problem'
import { withMemory } from '../solver/memory'
import { Collection, freedomOf, type Outcome, type Support } from './collection'
import type { Evidence } from './evidence'
import { withLighterOutliers } from './outliers'
import { Refitter } from './refit'

/** Pruning starts from a support with so many to spare, and from one that is this large. */
const SPARE_VARIABLES = 10
const GENEROUS_SUPPORT = 100
/** A choice is tested against the fit on every variable if that leaves so many rows, and is cheap. */
const SPARE_ROWS = 3
const WIDEST_FULL_FIT = 300

const MANY_EFFECTS: Warning = {
  code: 'many-effects',
  message:
    'So many predictors matter that smaller models mistake them for noise, and were ruled out by an F test. With this few rows for each, weaker ones may be missing.',
}

const OUTLIERS: Warning = {
  code: 'outliers',
  message:
    'Some responses lie far from the fit. Their rows counted less in choosing the predictors, and count fully in the coefficients.',
}

export interface Rule {
  readonly criterion: Criterion
  readonly prune: boolean
  readonly evidence: Evidence
  /** Whether the options cut the path short, so that no larger support may be chosen. */
  readonly isBounded: boolean
}

export interface Chosen extends Outcome {
  /** By least squares. */
  readonly fit: SparseFit
  readonly warnings: readonly Warning[]
}

/** Beyond half the rows, a least-squares fit says more about the noise than about the support. */
export const mostFreedom = ({ data }: Problem, { rows }: Evidence) =>
  Math.max(0, Math.floor((Math.round(Math.min(data.rowCount, rows)) - 1) / 2))

/** The support of every variable, if it can be fitted. It was not picked, so it may be large. */
function fullSupports(problem: Problem, { evidence, prune, isBounded }: Rule): Support[] {
  const { data, factors, responses } = problem
  const room = Math.min(data.rowCount, evidence.rows) - responses.length - SPARE_ROWS
  const full = [...factors.keys()]
  const fits = freedomOf(problem, full) <= Math.min(room, WIDEST_FULL_FIT)
  return fits && prune && !isBounded ? [full] : []
}

/** Prunes each choice in turn, until one stands. */
async function settle(collection: Collection, { criterion, prune }: Rule, { signal }: Context) {
  let chosen = collection.choose(criterion)
  for (const pruned = new Set<Support>(); prune && !pruned.has(chosen.support); ) {
    await checkpoint(signal)
    pruned.add(chosen.support)
    collection.addPruned(chosen.support)
    chosen = collection.choose(criterion)
  }
  return chosen
}

/**
 * Lets a Criterion choose among a path's supports, each refitted by least squares. On correlated
 * columns false variables often enter before the last true one, so that no support of the path is
 * right. Pruning mends that: it adds subsets of the choice, and of two larger supports.
 */
async function chooseOnce(
  problem: Problem,
  all: readonly Support[],
  rule: Rule,
  context: Context,
  allocate: Allocate,
): Promise<Chosen> {
  const { criterion, prune, evidence } = rule
  const forced = [...problem.factors.keys()].filter((g) => problem.factors[g] === 0)
  const most = mostFreedom(problem, evidence)
  const supports = [forced, ...all.filter((each) => freedomOf(problem, each) <= most)]
  const full = fullSupports(problem, rule)
  const refitter = new Refitter(
    problem,
    [...new Set([...supports, ...full].flat())],
    evidence,
    allocate,
  )
  const collection = new Collection(problem, refitter)
  for (const support of supports) {
    await checkpoint(context.signal)
    collection.add(support)
  }
  if (prune) {
    const twice = 2 * collection.choose(criterion).support.length
    const generous = Math.max(GENEROUS_SUPPORT, twice)
    collection.addPruned(supports.findLast(({ length }) => length <= generous) ?? forced)
    collection.addPruned(supports.find(({ length }) => length >= twice + SPARE_VARIABLES) ?? forced)
  }
  let chosen = await settle(collection, rule, context)
  // Among many effects, each is weak beside the noise that the others make while they are left out,
  // so the guarded criterion's floor can stop far too soon.
  const isRefuted =
    chosen.choice.diagnostics?.rule === 'floor' && collection.challenge(chosen.support, full)
  if (isRefuted) {
    for (const support of full) {
      collection.add(support)
      collection.addPruned(support)
    }
    chosen = await settle(collection, rule, context)
  }
  const { weights } = problem.data
  const estimator =
    evidence.weights === weights
      ? refitter
      : new Refitter(problem, chosen.support, { ...evidence, weights }, allocate)
  return {
    ...chosen,
    fit: estimator.fit(chosen.support),
    warnings: [...chosen.choice.warnings, ...(isRefuted ? [MANY_EFFECTS] : [])],
  }
}

/** The guarded criterion is there to keep noise out, so it chooses again if the noise has outliers. */
export async function chooseSupport(
  problem: Problem,
  supports: readonly Support[],
  rule: Rule,
  context: Context,
): Promise<Chosen> {
  const chooseOn = (evidence: Evidence) =>
    withMemory((allocate) =>
      chooseOnce(problem, supports, { ...rule, evidence }, context, allocate),
    )
  const first = await chooseOn(rule.evidence)
  const isGuarded = rule.criterion.spec?.name === 'guarded'
  const lighter = isGuarded && withLighterOutliers(problem, first.fit, rule.evidence)
  if (!lighter) return first
  const second = await chooseOn(lighter)
  return { ...second, warnings: [...second.warnings, OUTLIERS] }
}
