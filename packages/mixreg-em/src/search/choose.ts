import { type Candidate, type Choice, type Criterion, InputError, type Sample } from '@vs/core'
import { effortOf } from './effort'
import type { Explorer } from './explorer'
import { assess, expand, type Fit, isSound, refit } from './fit'
import { withBetterMeans } from './means'
import { criterionSample, factorsOf, type Search, sizeOf } from './size'
import { withGroups } from './structure'

const MOST_POLISHES = 8
/** A Form that is easier to read may cost this much log-likelihood: a likelihood-ratio test at 5%. */
const AS_GOOD = 1.92

/** Runs EM to convergence. */
export function polish(search: Search, fit: Fit, structure = fit.structure): Fit {
  const iterations = effortOf(search, structure).polishIterations
  // A factor's own variance can creep towards zero for ever, gaining nothing that matters.
  const tolerance = Math.max(
    factorsOf(search, structure) > 0 ? 1e-3 : 1e-8,
    1e-10 * search.study.weights.length,
  )
  return refit(search, fit, structure, { iterations, tolerance }) ?? fit
}

function simplified(search: Search, fit: Fit): Fit {
  const form = search.models[fit.structure.model].simplify?.(search.study, fit.structure.form)
  const simpler = form === undefined ? undefined : polish(search, fit, { ...fit.structure, form })
  return simpler && isSound(simpler) && simpler.objective > fit.objective - AS_GOOD ? simpler : fit
}

function finish({ search, plan }: Explorer, fit: Fit): Fit {
  const forecasting = plan.procedure === 'rank' ? undefined : withBetterMeans(search, fit)
  return simplified(search, forecasting ? polish(search, forecasting) : fit)
}

/** A fit with K groups when the search found none: the largest group of a smaller fit, halved. */
function withHalvedGroups(search: Search, fit: Fit, groups: number): Fit {
  if (fit.sizes.length >= groups)
    return search.frame.scoped(
      () => assess(search, fit.structure, fit, expand(search, fit).posterior).fit,
    )
  const k = fit.sizes.indexOf(Math.max(...fit.sizes))
  const twice = <Item>(items: readonly Item[], half: Item) => [...items.with(k, half), half]
  const { columns, coefficients } = fit.gates[k]
  const { ranks } = fit.structure
  const halved = {
    ...fit,
    structure: withGroups(
      search.study,
      { ...fit.structure, ranks: ranks && twice(ranks, ranks[k]) },
      fit.sizes.length + 1,
    ),
    components: twice(fit.components, fit.components[k]),
    gates: twice(fit.gates, {
      columns,
      coefficients: coefficients.with(0, coefficients[0] - Math.LN2),
    }),
    sizes: twice(fit.sizes, fit.sizes[k] / 2),
  }
  return withHalvedGroups(search, halved, groups)
}

export interface Chosen {
  readonly fit: Fit
  /** The collection, in the order of the candidates. */
  readonly fits: readonly Fit[]
  readonly candidates: readonly Candidate[]
  readonly sample: Sample
  readonly choice: Choice
}

/** The sound fits of each K whose components are groups. If the user's range has none, its least bad fits. */
function eligible(explorer: Explorer): Fit[] {
  const { collection, plan, search } = explorer
  if (collection.fits.length === 0)
    throw new InputError(`Too few rows for ${plan.leastGroups} groups: lower clusters.`)
  const enough = collection.fits.filter(({ structure }) => structure.groups >= plan.leastGroups)
  const counts = explorer.leaders
    .filter((fit) => fit.structure.groups === plan.leastGroups || explorer.isSeparated(fit))
    .map(({ structure }) => structure.groups)
  const sound = enough.filter((fit) => isSound(fit) && counts.includes(fit.structure.groups))
  const { best } = explorer
  if (best.structure.groups >= plan.leastGroups)
    return sound.length > 0 ? sound : enough.slice(0, 1)
  const fallback = withHalvedGroups(search, best, plan.leastGroups)
  return sound[0]?.score < fallback.score
    ? sound
    : [fallback, ...enough].sort((a, b) => a.score - b.score).slice(0, 1)
}

/** Applies the criterion, and applies it again whenever running its choice to convergence changes it. */
export function choose(explorer: Explorer, criterion: Criterion): Chosen {
  const { search, study } = explorer
  const sample = criterionSample(study)
  const candidateOf = (fit: Fit, index: number): Candidate => ({
    id: `K${fit.structure.groups}-${index + 1}`,
    logLikelihood: fit.objective,
    ...sizeOf(search, fit.structure, fit.sizes),
    entropy: fit.entropy,
  })
  const fits = eligible(explorer)
  const candidates = fits.map(candidateOf)
  const polished = new Set<Fit>()
  for (;;) {
    const choice = criterion.choose(candidates, sample)
    const index = candidates.findIndex(({ id }) => id === choice.id)
    const fit = fits[index]
    if (polished.has(fit) || polished.size > MOST_POLISHES)
      return { fit: finish(explorer, fit), fits, candidates, sample, choice }
    const better = polish(search, fit)
    // On the way to convergence a group can collapse. The fit that the search judged then stands.
    fits[index] = isSound(better) || !isSound(fit) ? better : fit
    candidates[index] = { ...candidateOf(fits[index], index), id: choice.id }
    polished.add(fits[index])
  }
}
